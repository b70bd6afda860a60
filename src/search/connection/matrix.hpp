// The products of small matrices, in which the guide and its training spend their time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

namespace winproof::connection {

// As many floats as one register holds.
#ifdef __AVX512F__
using Lanes = float __attribute__((vector_size(64)));
#elif defined(__AVX__)
using Lanes = float __attribute__((vector_size(32)));
#else
using Lanes = float __attribute__((vector_size(16)));
#endif
inline constexpr std::size_t lane_count = sizeof(Lanes) / sizeof(float);

inline Lanes load(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
inline void store(float* to, const Lanes& lanes) { std::memcpy(to, &lanes, sizeof lanes); }

inline float sum_of(const Lanes& lanes) {
  using Four = float __attribute__((vector_size(16)));
  Four sum = {};
#pragma GCC unroll 4
  for (const Four& part : std::bit_cast<std::array<Four, lane_count / 4>>(lanes)) sum += part;
  return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

// Floats in rows and columns, with the distances between them.
template <typename Float>
struct Strided {
  Float* first;
  std::size_t row;
  std::size_t column = 1;

  Float* at(std::size_t i, std::size_t j = 0) const { return first + i * row + j * column; }
  Strided transposed() const { return {first, column, row}; }
};

template <std::size_t Width, std::size_t Rows>
void add_block(Strided<float> sum, Strided<const float> left, Strided<const float> right,
               std::size_t top, std::size_t inner) {
  constexpr std::size_t groups = Width / lane_count;
  std::array<Lanes, Rows * groups> total;  // NOLINT(*-member-init): set at once
#pragma GCC unroll 16
  for (std::size_t i = 0; i < total.size(); ++i) {
    total[i] = load(sum.at(top + i / groups) + i % groups * lane_count);
  }
  for (std::size_t k = 0; k < inner; ++k) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < total.size(); ++i) {
      total[i] += *left.at(top + i / groups, k) * load(right.at(k) + i % groups * lane_count);
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < total.size(); ++i) {
    store(sum.at(top + i / groups) + i % groups * lane_count, total[i]);
  }
}

// sum (rows × Width) += left (rows × inner) · right (inner × Width). Only `left` may be transposed.
template <std::size_t Width>
void add_product(Strided<float> sum, Strided<const float> left, Strided<const float> right,
                 std::size_t rows, std::size_t inner) {
  static_assert(Width % lane_count == 0);
  constexpr std::size_t block = (8 * lane_count + Width - 1) / Width;  // enough to hide latency
  std::size_t top = 0;
  for (; top + block <= rows; top += block) add_block<Width, block>(sum, left, right, top, inner);
  for (; top < rows; ++top) add_block<Width, 1>(sum, left, right, top, inner);
}

}  // namespace winproof::connection

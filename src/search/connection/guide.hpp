// A small neural network that orders moves and guesses who wins, as in Gao, Müller and Hayward's
// focused df-pn (2017). It steers the search and nothing else: no proof depends on it. Its inputs
// come from the graphs, so it serves every board. bench/hex_train.sh trains it.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace winproof::connection {

// A position, with one row for each free cell. features.hpp fills it in.
struct Features {
  static constexpr std::size_t per_cell = 38;
  struct Row {
    std::array<float, per_cell> values = {};
    bool live = false;
    // The rows that it touches for the mover, and for the opponent, lie between these.
    std::array<std::uint32_t, 3> touches = {};
  };

  std::vector<Row> rows;
  std::vector<std::uint16_t> touched;

  std::span<const std::uint16_t> around(const Row& row, std::size_t side) const {
    return std::span(touched).subspan(row.touches[side], row.touches[side + 1] - row.touches[side]);
  }
};

// Each cell has a vector of activations. In each round it mixes its own with the means over its
// neighbours for either player and over the live moves.
class Guide {
 public:
  static constexpr std::size_t width = 16;
  static constexpr std::size_t rounds = 2;
  using Vector = std::array<float, width>;
  using Matrix = std::array<Vector, width>;

  struct Round {
    Vector bias;
    Matrix own;
    std::array<Matrix, 2> around;
    Matrix live;
  };
  struct Weights {
    std::array<Vector, Features::per_cell> input;
    std::array<Round, rounds> round;
    Vector policy;
    Vector value;
  };
  using FlatWeights = std::array<float, sizeof(Weights) / sizeof(float)>;

  struct Layer {
    std::vector<Vector> own;
    std::array<std::vector<Vector>, 2> around;
    Vector live;
  };

  // Written by bench/hex_train.sh.
  static const Weights& shipped_weights();

  // At least one row must be live.
  void evaluate(const Weights& weights, const Features& features);

  // The logarithm of the odds that the row's move is the best, up to a constant.
  float policy(std::size_t row) const { return policy_[row]; }
  // The logarithm of the odds that the mover wins.
  float value() const { return value_; }
  const std::array<Layer, rounds + 1>& layers() const { return layers_; }

 private:
  std::array<Layer, rounds + 1> layers_;
  std::vector<float> policy_;
  float value_ = 0;
};

inline void add_scaled(Guide::Vector& __restrict sum, const Guide::Vector& __restrict term,
                       float scale) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < Guide::width; ++i) sum[i] += scale * term[i];
}

// Eight floats that the compiler keeps in vector registers.
using Lanes = float __attribute__((vector_size(32)));
inline constexpr std::size_t lane_groups = sizeof(Guide::Vector) / sizeof(Lanes);

// Even and odd inputs have sums of their own, so that the additions overlap.
template <std::size_t Size>
void add_product(Guide::Vector& sum, const std::array<float, Size>& input,
                 const std::array<Guide::Vector, Size>& matrix) {
  static_assert(Size % 2 == 0);
  std::array<Lanes, 2 * lane_groups> partial = {};
  for (std::size_t i = 0; i < Size; i += 2) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < partial.size(); ++j) {
      const std::size_t row = i + j / lane_groups;
      Lanes weights;
      std::memcpy(&weights, &matrix[row][8 * (j % lane_groups)], sizeof weights);
      partial[j] += input[row] * weights;
    }
  }
#pragma GCC unroll 4
  for (std::size_t j = 0; j < lane_groups; ++j) {
    Lanes total;
    std::memcpy(&total, &sum[8 * j], sizeof total);
    total += partial[j] + partial[j + lane_groups];
    std::memcpy(&sum[8 * j], &total, sizeof total);
  }
}

inline float dot(const Guide::Vector& a, const Guide::Vector& b) {
  float sum = 0;
  for (std::size_t i = 0; i < Guide::width; ++i) sum += a[i] * b[i];
  return sum;
}

}  // namespace winproof::connection

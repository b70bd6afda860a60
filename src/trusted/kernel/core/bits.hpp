// A bit-vector value of any width. Bit 0 is the least significant.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "trusted/kernel/core/error.hpp"

namespace winproof {

using Word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

inline bool test_bit(std::span<const Word> words, std::size_t index) {
  return ((words[index / 64] >> (index % 64)) & 1U) != 0;
}

class Bits {
 public:
  Bits() = default;
  explicit Bits(std::size_t width) : width_(width), words_(words_for(width)) {}

  // Missing words are zero. A value that does not fit is rejected, never truncated.
  Bits(std::size_t width, std::span<const Word> words) : Bits(width) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::size_t room = width > 64 * i ? width - 64 * i : 0;
      require(room >= 64 || words[i] >> room == 0, "a value does not fit its width");
      if (room > 0) words_[i] = words[i];
    }
  }
  static Bits of(std::size_t width, Word value) { return {width, std::span(&value, 1)}; }

  std::size_t width() const { return width_; }
  std::span<const Word> words() const { return words_; }
  Word low_word() const { return words_.empty() ? 0 : words_[0]; }
  bool operator[](std::size_t index) const { return test_bit(words_, index); }

  void set(std::size_t index, bool value = true) {
    const Word bit = Word{1} << (index % 64);
    Word& word = words_.at(index / 64);
    word = value ? word | bit : word & ~bit;
  }

  Bits slice(std::size_t low, std::size_t width) const {
    Bits part(width);
    for (std::size_t i = 0; i < width; ++i) part.set(i, (*this)[low + i]);
    return part;
  }

  // The bits of `high` go above the present ones.
  void append(const Bits& high) {
    const std::size_t low = width_;
    width_ += high.width_;
    words_.resize(words_for(width_));
    for (std::size_t i = 0; i < high.width_; ++i) set(low + i, high[i]);
  }

  // An order for containers, not the numeric one.
  auto operator<=>(const Bits&) const = default;

 private:
  std::size_t width_ = 0;
  std::vector<Word> words_;
};

}  // namespace winproof

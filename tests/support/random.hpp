// Seeded choices that are the same with every compiler and standard library.
#pragma once

#include <cstdint>
#include <iterator>

#include "trusted/kernel/core/bits.hpp"

namespace winproof::testing {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // SplitMix64 (Steele, Lea and Flood, 2014).
  std::uint64_t word() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30U) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31U;
  }

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(word() % bound); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  template <typename List>
  auto& pick(List& list) {
    return list[below(std::size(list))];
  }

  // Often all zeros, all ones or small, where arithmetic has its special cases.
  Bits bits(std::size_t width) {
    const std::uint32_t style = below(8);
    Bits value(width);
    for (std::size_t i = 0; i < width; ++i) {
      value.set(i, style == 1 || (style != 0 && (style != 2 || i < 3) && one_in(2)));
    }
    return value;
  }

 private:
  std::uint64_t state_;
};

}  // namespace winproof::testing

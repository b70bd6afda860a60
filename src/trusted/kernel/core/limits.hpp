// Sizes past which the kernel gives up. docs/specification.md lists them.
#pragma once

#include <cstdint>
#include <string>

#include "trusted/kernel/core/error.hpp"

namespace winproof {

struct Limit {
  const char* name;
  std::uint64_t most;

  void check(std::uint64_t value) const {
    if (value > most) [[unlikely]] {
      throw LimitReached(std::string("limit reached: ") + name + " (at most " +
                         std::to_string(most) + ")");
    }
  }
};

namespace limits {
inline constexpr Limit width{"bits in a bit-vector", 1U << 16U};
inline constexpr Limit terms{"terms", 1U << 22U};
inline constexpr Limit building{"steps in building terms", 1U << 22U};
inline constexpr Limit gates{"gates in a circuit", 3U << 20U};
inline constexpr Limit blasting{"steps of bit-blasting", 1U << 28U};
inline constexpr Limit atoms{"Win and Connected atoms in a lemma", 512};
inline constexpr Limit moves{"moves to enumerate in a position", 1U << 16U};
inline constexpr Limit positions{"positions in a strategy", 1U << 30U};
}  // namespace limits

}  // namespace winproof

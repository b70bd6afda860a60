// A heap game in the kernel's one model.
#pragma once

#include "trusted/games/heaps/heap_rules.hpp"

namespace winproof {

// Heaps that never split keep their places. Otherwise the slots hold them from the largest down,
// so that each multiset is one position, and the last slot must stay empty: a position with more
// heaps than that is not valid, and no strategy may pass through it.
struct HeapLayout {
  // The model of positions that play from `start` can reach. If `unbounded`, heaps take 64 bits.
  HeapLayout(const HeapRules& rules, const Heaps& start, bool unbounded);

  std::size_t slots = 0;
  std::size_t width = 0;
  std::optional<Word> tokens;  // a bound on the total that keeps play within the slots
  // A move is these three numbers, the first lowest. In Nim the amount is what is left, not taken.
  std::size_t part_width = 0;
  std::size_t amount_width = 0;
  std::size_t slot_width = 0;

  Word largest() const { return ~Word{0} >> (64 - width); }
};

// Without the start, the turn and the winners.
GameRules heap_model(const HeapRules& rules, const HeapLayout& layout);

}  // namespace winproof

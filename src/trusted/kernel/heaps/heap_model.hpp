// A heap game in the kernel's one model.
#pragma once

#include "trusted/kernel/heaps/heap_moves.hpp"
#include "trusted/kernel/impartial/impartial.hpp"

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

// The kernel builds the terms from the rules on numbers, so the two describe one game.
class HeapGame : public ImpartialGame {
 public:
  HeapGame(const HeapRules& rules, const Heaps& start, bool unbounded, bool spare_heap);

  const HeapRules& heap_rules() const { return heap_rules_; }
  const HeapLayout& layout() const { return layout_; }
  std::size_t heap_count() const { return start_.size(); }

  // Where heaps split, they are in the given order at the start, and later in rising order.
  Heaps heaps_of(const Position& position) const;
  // With the first player to move. Null if the model has no room for them.
  std::optional<Position> position_of(Heaps heaps) const;

  // Both are for a move among heaps_of(position), in a model that can count its moves.
  Move move_number(const Heaps& heaps, const HeapMove& move) const;
  std::optional<HeapMove> heap_move(const Heaps& heaps, Move move) const;

 private:
  HeapGame(const HeapRules& rules, const Heaps& start, const HeapLayout& layout, bool spare_heap);
  // The heap that each slot holds.
  std::vector<std::size_t> slot_order(const Heaps& heaps) const;

  HeapRules heap_rules_;
  Heaps start_;
  HeapLayout layout_;
};

// Rejects any other game.
const HeapGame& heap_game_of(const Game& game);

}  // namespace winproof

// Nim, subtraction and octal games, Grundy's game and Wythoff's game.
#pragma once

#include "trusted/games/heaps/heap_model.hpp"
#include "trusted/games/impartial/impartial_game.hpp"

namespace winproof {

// The option `heaps` sizes the model to that start. Without it there are `heap-count` heaps of 64
// bits, all empty at the start. The option `nim-heap` adds the spare heap.
class HeapRuleset : public ImpartialRuleset {
 public:
  explicit HeapRuleset(GameSource source);

  const HeapRules& heap_rules() const { return rules_; }
  const HeapLayout& layout() const { return layout_; }
  bool has_heaps() const { return source().options.contains("heaps"); }
  std::size_t heap_count() const { return start_.size(); }

  // Where heaps split, they are in the user's order at the start, and later in rising order.
  Heaps heaps_of(const Position& position) const;
  // With the first player to move. Null if the model has no room for them.
  std::optional<Position> position_of(Heaps heaps) const;
  // For a move among heaps_of(position), in a model that can count its moves.
  Move move_number(const Heaps& heaps, const HeapMove& move) const;

  std::string legend() const override;
  std::optional<Move> find_move(const Position& position, std::string_view name) const override;

 protected:
  std::string name() const override { return heap_game_name(rules_); }
  std::string own_move_name(const Position& position, Move move) const override;
  std::string own_position_text(const Position& position) const override;
  std::vector<std::string> split_moves(std::string_view moves) const override;
  std::string why_illegal(const Position& position, std::string_view name) const override;

 private:
  Bits packed(const Heaps& slots) const;
  // The heap that each slot holds.
  std::vector<std::size_t> slot_order(const Heaps& heaps) const;

  HeapRules rules_;
  Heaps start_;
  HeapLayout layout_;
};

inline const HeapRuleset* as_heap_game(const Ruleset& ruleset) {
  return dynamic_cast<const HeapRuleset*>(&ruleset);
}

}  // namespace winproof

// Nim, subtraction and octal games, Grundy's game and Wythoff's game.
#pragma once

#include "trusted/games/heaps/heap_rules.hpp"
#include "trusted/games/impartial/impartial_game.hpp"
#include "trusted/kernel/heaps/heap_model.hpp"

namespace winproof {

// The option `heaps` sizes the model to that start. Without it there are `heap-count` heaps of 64
// bits, all empty at the start. The option `nim-heap` adds the spare heap.
class HeapRuleset : public ImpartialRuleset {
 public:
  explicit HeapRuleset(GameSource source);

  const HeapGame& model() const { return static_cast<const HeapGame&>(game()); }
  const HeapRules& heap_rules() const { return model().heap_rules(); }
  bool has_heaps() const { return source().options.contains("heaps"); }
  // Equal for two lists just if they are one position: where heaps split, order plays no part.
  Heaps canonical(Heaps heaps) const;

  std::string legend() const override;
  std::vector<std::string> split_moves(std::string_view moves) const override;
  std::optional<Move> find_move(const Position& position, std::string_view name) const override;

 protected:
  std::string name() const override { return heap_game_name(heap_rules()); }
  std::string own_move_name(const Position& position, Move move) const override;
  std::string own_position_text(const Position& position) const override;
  std::string why_illegal(const Position& position, std::string_view name) const override;
};

inline const HeapRuleset* as_heap_game(const Ruleset& ruleset) {
  return dynamic_cast<const HeapRuleset*>(&ruleset);
}

}  // namespace winproof

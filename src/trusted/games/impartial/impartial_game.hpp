// What the impartial games share: both players have the same moves, and the last move decides.
#pragma once

#include "trusted/games/ruleset.hpp"

namespace winproof {

// The fields are the game's own, then perhaps a spare Nim heap, then whose turn it is. The spare
// heap is empty in play. It lets a plain strategy prove a nim value: a position has the value g
// just if it is lost beside a Nim heap of g.
class ImpartialRuleset : public Ruleset {
 public:
  explicit ImpartialRuleset(GameSource source);

  bool misere() const { return source().options.contains("misere"); }
  std::string title() const final;
  std::string move_name(const Position& position, Move move) const final;
  std::string position_text(const Position& position) const final;

  std::size_t spare_width() const { return spare_width_; }  // 0 without a spare heap
  Word spare_heap(const Position& position) const;
  Position with_spare_heap(Position position, Word size) const;
  // This move plus k leaves k in the spare heap.
  Move first_spare_move() const { return Move{1} << (game().rules().move->width - 1); }
  static Position with_turn(Position position, Player mover);
  static Player turn_of(const Position& position);

 protected:
  // `rules` lacks the turn, the spare heap and the winners.
  void set_impartial_rules(GameRules rules, std::size_t spare_width);
  // With an empty spare heap, and the first player to move.
  Position completed(Bits own_fields) const;

  virtual std::string name() const = 0;
  virtual std::string own_move_name(const Position& position, Move move) const = 0;
  virtual std::string own_position_text(const Position& position) const = 0;

 private:
  std::size_t spare_width_ = 0;
};

inline const ImpartialRuleset* as_impartial(const Ruleset& ruleset) {
  return dynamic_cast<const ImpartialRuleset*>(&ruleset);
}

// entries[index], or `otherwise` past their end.
Term look_up(Term index, std::span<const Term> entries, Term otherwise);

}  // namespace winproof

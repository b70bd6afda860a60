// Games in which both players have the same moves, and the last move decides. The kernel adds the
// turn itself, so the rules of impartial games need nobody's word that a game is one.
#pragma once

#include "trusted/kernel/core/game.hpp"

namespace winproof {

// The fields are the game's own, then perhaps a spare Nim heap, then whose turn it is. The spare
// heap is empty in play. It lets a plain strategy prove a nim value: a position has the value g
// just if it is lost beside a Nim heap of g.
class ImpartialGame : public Game {
 public:
  // `own` lacks the turn, the spare heap and the winners. Misère play has no spare heap.
  ImpartialGame(GameRules own, std::size_t spare_width, bool misere);

  bool misere() const { return misere_; }
  std::size_t spare_width() const { return spare_width_; }  // 0 without a spare heap
  Word spare_heap(const Position& position) const;
  Position with_spare_heap(Position position, Word size) const;
  // With an empty spare heap, and the first player to move.
  Position completed(Bits own_fields) const;

  static Position with_turn(Position position, Player mover);
  static Player turn_of(const Position& position);

 private:
  std::size_t spare_width_;
  bool misere_;
};

// What is known of a position of an impartial game.
struct ImpartialValue {
  bool mover_wins = false;
  std::optional<Word> nim_value;
};

}  // namespace winproof

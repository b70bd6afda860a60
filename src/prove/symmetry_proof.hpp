// Proves a symmetry from its map alone. Two lemmas without Win say that the map keeps the rules,
// and the symmetry follows from them by induction.
#pragma once

#include "trusted/kernel/core/calculus.hpp"
#include "trusted/language/script.hpp"

namespace winproof {

class SymmetryProof {
 public:
  SymmetryProof(const Game& game, const Formula& statement, const SymmetryMap& map);

  // The map keeps validity, endings and the turn, and each move has a match after it.
  Formula keeps_rules() const;
  // And each move after the map has a match before it.
  Formula adds_no_move() const;
  // Those two must be the lemmas `first` and `first + 1`.
  Lemma induction(std::size_t first) const;

 private:
  enum Direction : std::uint8_t { Forwards, Backwards };

  Term at(Term rule, bool image, Term move = {}) const;
  Player image_of(Player player) const { return map_.swaps_players ? opponent(player) : player; }
  std::vector<Term> mapped(Game::Fields position) const;
  Term match(Term move, Term image_move) const;
  Term partner(Term move, Direction direction) const;
  void guess_partners();
  Formula with_move(Term body) const;

  const Game& game_;
  const Formula& statement_;
  const SymmetryMap& map_;
  Term move_;
  std::array<std::vector<Term>, 2> partners_;  // empty unless they are the same in every position
};

}  // namespace winproof

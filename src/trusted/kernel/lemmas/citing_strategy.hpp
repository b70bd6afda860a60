// Strategies that cite lemmas, checked backwards from their roots.
//
// A goal is an aim at a position. In each round every open goal gets a reason, which replaces it by
// subgoals that together imply it. When no goal is open, the roots are proved, by induction from
// the last round back. A goal that leans on itself only comes open again, so no cycle can close;
// and a closed goal is forgotten, so memory follows the widest round and not the whole strategy.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "trusted/kernel/lemmas/citation.hpp"

namespace winproof {

struct Reason {
  enum class Kind : std::uint8_t {
    //         index   requires                               subgoals
    Wait,   //                                                the goal itself
    Rules,  //         a good ending, or the opponent to move the position after each legal move
    Play,   // move    the player to move, and a legal move   the position after it
    Cite,   // lemma   H, and that its aim implies the goal's its premises
  };
  Kind kind = Kind::Wait;
  std::uint32_t index = 0;
};

// One reason for each goal of a batch, and the values v of each Cite in turn, in whole words.
struct Reasons {
  std::vector<Reason> each;
  std::vector<Word> values;
};

// Is asked about every open goal in turn: round by round, aim by aim, and in the order in which the
// goals first arose in the round before. It is called on the caller's thread, and is not trusted.
using Justify = std::function<Reasons(Aim aim, std::span<const Word> positions)>;

using Goals = PerAim<PositionSet>;
Goals no_goals(const Game& game);

class CitingStrategyRule {
 public:
  // `lemmas` are numbers in `earlier`, which must also hold the game's well-formedness.
  CitingStrategyRule(const Game& game, std::span<const Theorem> earlier,
                     std::span<const std::size_t> lemmas);

  std::span<const Citation> citations() const { return citations_; }

  // Concludes Forces for the roots: one theorem for each aim that has some, in order.
  std::vector<Theorem> prove(const Goals& roots, const Justify& justify,
                             unsigned threads = 1) const;

 private:
  const Game& game_;
  std::vector<Citation> citations_;
  Bases rests_on_{Basis::CitedLemmas};
};

}  // namespace winproof

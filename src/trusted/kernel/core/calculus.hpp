// The induction calculus. A proof assumes nothing: each step asks for a fact that is true by
// construction, and one refutation shows that the facts leave the statement no counterexample.
#pragma once

#include <span>
#include <vector>

#include "trusted/kernel/core/cnf.hpp"
#include "trusted/kernel/core/lrat.hpp"
#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

struct Step {
  // The numbers are part of the certificate format.
  enum class Kind : std::uint8_t {
    //          index    args             the fact
    Unfold,  // player   position         the witness is a best move there
    Try,     // player   position, move   that move is no better than a best one
    Induct,  //          values           the statement there, if its measure is smaller
    Use,     // theorem  values           that theorem there
    Define,  //          a term           none: the term is only encoded
    Path,    // graph    cells            if connected, the witness is a path
    Cut,     // graph    cells            if not connected, the witness is a cut
    ByPath,  // graph    cells, edges     if that is a path, connected
    ByCut,   // graph    cells, vertices  if that is a cut, not connected
    Solved,  // aim      position         the aim's term there, if a strategy has shown it
  };
  Kind kind = Kind::Define;
  std::size_t index = 0;
  std::vector<Term> args;
};

struct Lemma {
  Formula statement;
  Term measure;  // needed only by Induct
  std::vector<Step> steps;
};

// What `step` supplies as step number `number` of a lemma, or no term.
Term witness_of(const Game& game, const Step& step, std::size_t number);

// Side condition for Unfold and Try: moves keep positions valid and lower the rank, a position
// that is not over has a move, and at most one player has won.
Formula well_formed(const Game& game);

// Facts that are contradictory if the lemma's steps prove it. `earlier` has the statement of each
// earlier theorem, or null where that is no formula.
Query obligation(const Game& game, const Lemma& lemma, std::span<const Formula* const> earlier);

struct Calculus {
  static Theorem prove(const Game& game, const Lemma& lemma, std::span<const Theorem> earlier,
                       const Refutation& refutation);

  // From Win(player, p), for a position without variables, to Forces.
  static Theorem ground(const Theorem& win);
};

}  // namespace winproof

// Proves a script's theorem for a game, and checks the result.
#pragma once

#include "emit/checked_result.hpp"
#include "prove/prover.hpp"

namespace winproof {

struct ProveResult {
  ScriptSummary script;
  std::vector<ScriptLemma> lemmas;
  // One of these two.
  std::optional<FailedLemma> failure = {};
  std::optional<CheckedResult> proof = {};
  bool vacuous = false;  // SAT found that nothing meets the theorem's hypotheses
};

// Throws BadInput unless the game is at its start: a script names its own positions.
void require_no_position(const LoadedGame& game);

// Throws BadInput for a malformed script, and LimitReached if the budget stops it. The ruleset must
// outlive the result.
ProveResult prove(const ScriptText& script, const Ruleset& ruleset, Solver solver,
                  const Budget& budget, const PositionSolver& positions = {});

}  // namespace winproof

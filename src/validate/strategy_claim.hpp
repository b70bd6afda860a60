// The claim that a file of plays answers every reply, and wins or draws.
#pragma once

#include "prove/region_prover.hpp"
#include "solve/solve.hpp"
#include "validate/fault.hpp"

namespace winproof {

struct StrategyVerdict {
  std::string file;
  Unused unused;
  // One of these two.
  std::optional<CheckedResult> proof = {};
  std::optional<Fault> fault = {};
  std::size_t faults = 0;
  bool found_by_solver = false;  // a query was satisfiable, at the fault's position
};

// Throws BadInput for a file that cannot be read as a strategy.
StrategyVerdict judge_strategy(const LoadedGame& game, const InputFile& file, StrategyCheck check,
                               const Budget& budget);

// Queries that are all unsatisfiable just if the claim holds.
std::vector<NamedQuery> strategy_queries(const LoadedGame& game, const InputFile& file,
                                         const Budget& budget, Unused& unused);

}  // namespace winproof

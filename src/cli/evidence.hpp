// --evidence and --solver, for commands that check a strategy.
#pragma once

#include "cli/command.hpp"
#include "solve/solve.hpp"

namespace winproof {

inline OptionList evidence_options() {
  const Option evidence{"evidence", "direct|sat",
                        "Check the strategy in the kernel (the default), or through SAT"};
  return OptionList{evidence} + solver_options();
}

// Z3 implies that the strategy goes through the encoder.
inline StrategyCheck chosen_check(const Arguments& arguments) {
  const std::string evidence = arguments.choice("evidence", {"auto", "direct", "sat"});
  const bool z3 = chosen_solver(arguments) == Solver::Z3;
  if (z3 && evidence == "direct") throw BadInput("--solver z3 does not go with --evidence direct");
  return z3 ? StrategyCheck::Z3 : evidence == "sat" ? StrategyCheck::Sat : StrategyCheck::Kernel;
}

}  // namespace winproof

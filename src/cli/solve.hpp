// The ways in which `solve` can go about a game. Each has a file in solve/.
#pragma once

#include <optional>

#include "cli/command.hpp"

namespace winproof {

struct SolveTask {
  const GameRequest& request;
  const LoadedGame& game;
  bool all_moves;
  const Arguments& arguments;
  const Budget& budget;
};

struct SolveMethod {
  std::string name;    // for --method; empty if only its own options select it
  int preference;      // without --method, the highest that applies is used
  OptionList options;  // its own, which are refused if another method is used
  bool (*applies)(const SolveTask& task);
  Answer (*run)(const SolveTask& task);
};

// certify(), and then the move that the strategy begins with, if the mover does not lose.
Answer solved_answer(const SolveTask& task, const std::string& certificate,
                     std::optional<Move> best);

}  // namespace winproof

// Cuts a task into subgoals. A short search guesses the moves of a favourite; the subgoals are
// the replies to those moves that it could not refute. A wrong guess costs time, and nothing else.
#pragma once

#include <vector>

#include "solve/parts/searcher.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof::parts {

inline constexpr Limit part_count{"parts of a job", 10'000};

struct Subgoal {
  Player asked;       // as in a Question
  Player favourite;   // who is guessed to get their way
  std::size_t given;  // how many of the moves lead to a position that the task itself asks about
  std::vector<Move> moves;

  // The question before each move, and after the last. Throws Rejected for an illegal move.
  std::vector<Question> path(const Task& task) const;
};

using Part = std::vector<Subgoal>;
using Plan = std::vector<Part>;

struct PlanOptions {
  std::size_t parts;
  double probe_seconds;  // of CPU time, roughly
  bool likely_win;       // for the player to move; otherwise the guess is that each move fails
};

// Parts are empty if too little is left for them.
Plan make_plan(const Task& task, Searcher& searcher, const PlanOptions& options);

}  // namespace winproof::parts

// A search that saves its progress at intervals, and once more if it is stopped.
#pragma once

#include <chrono>

#include "solve/parts/progress.hpp"
#include "solve/saving.hpp"
#include "solve/settled_moves.hpp"

namespace winproof::parts {

class Session {
 public:
  // Learns what the file holds, if there is one; resumed() tells. A damaged file is reported and
  // then replaced. One about another game or method is BadInput, and is left as it is.
  Session(const Task& task, Searcher& searcher, std::string path, const Saving& options,
          const Budget& budget);

  bool resumed() const { return resumed_; }

  // Runs `search`. If a limit stops it, saves before passing that on.
  void guard(const std::function<void()>& search);

  // Gives up only if `wanted`, which it asks after each save, says no.
  std::optional<Player> settle(const Question& question, const std::function<bool()>& wanted = {});
  // Settles all that the task's claim needs, and returns those questions.
  std::vector<Question> settle_task();

  void save();
  // For when a better file has taken its place.
  void discard() { file_.remove(); }

 private:
  using Clock = std::chrono::steady_clock;

  void resume();
  void start_interval();
  std::string how_far() const;

  const Task& task_;
  Searcher& searcher_;
  ProgressFile file_;
  const Saving& options_;
  const Budget& budget_;
  Budget::Finishing time_to_save_{budget_};
  SettledMoves settled_{task_.ruleset, task_.position, budget_};
  bool lists_moves_ = false;
  bool resumed_ = false;
  Clock::time_point next_save_;
};

}  // namespace winproof::parts

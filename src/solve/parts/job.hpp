// A work folder: the job that `split` wrote, and the parts that workers add. No file in it is
// trusted, and none is changed in place, so workers need no locks.
#pragma once

#include "solve/parts/session.hpp"

namespace winproof::parts {

class Job {
 public:
  // Throws BadInput if the folder has no job, and Rejected if that is damaged.
  Job(std::string folder, const Budget& budget);

  static std::string file_in(const std::string& folder) { return folder + "/job.work"; }

  const LoadedGame& game() const { return game_; }
  const Task& task() const { return task_; }
  const Plan& plan() const { return file_->plan; }

  // Parts count from 1.
  std::string part_path(std::size_t index) const;
  std::string progress_path(std::size_t index) const;
  std::string merge_path() const { return folder_ + "/merge.progress"; }

  // A searcher that knows what `split` proved. Call it once.
  std::unique_ptr<Searcher> start();
  // Checks a part, and teaches it to the searcher. Returns what is wrong with it, if anything.
  std::optional<std::string> read_part(std::size_t index, Searcher& searcher) const;
  void write_part(std::size_t index, Searcher& searcher, std::span<const Question> answered) const;

 private:
  std::string label(std::size_t index) const;

  std::string folder_;
  const Budget& budget_;
  std::unique_ptr<WorkFile> file_;
  LoadedGame game_;
  Task task_;
  std::string fingerprint_;
};

// Writes the job, with all that the searcher knows by then.
Plan split_task(const Task& task, Searcher& searcher, const std::string& folder,
                const PlanOptions& options, const Budget& budget);

// Teaches the searcher every part and every saved progress in the folder that is sound.
void gather(const Job& job, Searcher& searcher, const Warn& warn, const Budget& budget);

struct WorkReport {
  bool done_before = false;
  bool resumed = false;
  std::size_t solved = 0;
  std::size_t needless = 0;       // subgoals that other proofs had made so
  std::size_t wrong_guesses = 0;  // each made it solve the position where the guess was made
};

WorkReport work_on(Job& job, std::size_t index, const Saving& options, const Budget& budget);

struct Merged {
  std::vector<std::size_t> missing;
  std::vector<std::size_t> bad;
  std::vector<std::string> faults;   // one for each bad part
  std::optional<Solution> solution;  // if no part is missing or bad
};

// Whatever the parts leave open is solved here.
Merged merge_parts(Job& job, const Saving& options, const Budget& budget);

}  // namespace winproof::parts

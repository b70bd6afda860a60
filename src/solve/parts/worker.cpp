// Solves one part. It needs no other, but reads those that are finished: their proofs often make
// its own subgoals cheaper, or needless.
#include <algorithm>
#include <ctime>

#include "solve/parts/job.hpp"

namespace winproof::parts {
namespace {

// Proofs take some 25 times more room in memory than on disk, so this spends an eighth of it.
constexpr std::size_t memory_per_shared_byte = 200;

bool serve_one_question(const Subgoal& a, const Subgoal& b) {
  return a.asked == b.asked && a.given == b.given && (a.given == 0 || a.moves[0] == b.moves[0]);
}

class PartWorker {
 public:
  PartWorker(const Job& job, std::size_t index, Searcher& searcher, Session& session,
             const Budget& budget)
      : job_(job),
        index_(index),
        searcher_(searcher),
        session_(session),
        bytes_left_(budget.memory_bytes / memory_per_shared_byte),
        read_(job.plan().size() + 1) {
    read_[index] = true;
  }

  WorkReport run() {
    session_.guard([&] {
      for (const Subgoal& subgoal : job_.plan()[index_ - 1]) pursue(subgoal);
    });
    job_.write_part(index_, searcher_, answered_);
    session_.discard();
    report_.resumed = session_.resumed();
    return report_;
  }

 private:
  // If the favourite fails, the last guessed move was wrong. Then it solves the position before
  // that move, where the search is free to find another; and so on upwards.
  void pursue(const Subgoal& subgoal) {
    const std::vector<Question> path = subgoal.path(job_.task());
    std::size_t depth = subgoal.moves.size();
    std::optional<Player> winner = settle(subgoal, path, depth);
    ++(winner ? report_.solved : report_.needless);
    while (winner == opponent(subgoal.favourite) && depth > subgoal.given) {
      if (job_.task().ruleset.game().mover(path[--depth].position) != subgoal.favourite) {
        searcher_.glance(path[depth]);
        continue;
      }
      ++report_.wrong_guesses;
      winner = settle(subgoal, path, depth);
    }
  }

  std::optional<Player> settle(const Subgoal& subgoal, std::span<const Question> path,
                               std::size_t depth) {
    const auto wanted = [&] {
      read_finished_parts(subgoal);
      return searcher_.glance(path[depth]) || still_matters(subgoal, path, depth);
    };
    if (!wanted()) return std::nullopt;
    const std::optional<Player> winner = session_.settle(path[depth], wanted);
    if (winner) answered_.push_back(path[depth]);
    return winner;
  }

  bool still_matters(const Subgoal& subgoal, std::span<const Question> path, std::size_t depth) {
    while (depth-- > subgoal.given) {
      if (searcher_.glance(path[depth])) return false;
      const std::vector<Prospect> live = searcher_.prospects(path[depth]);
      if (!live.empty() && std::ranges::count(live, subgoal.moves[depth], &Prospect::move) == 0) {
        return false;
      }
    }
    return true;
  }

  // Takes about half of the time at most. A bad part is for `merge` to name.
  void read_finished_parts(const Subgoal& subgoal) {
    const auto related = [&](const Subgoal& other) { return serve_one_question(subgoal, other); };
    for (std::size_t index = 1; index < read_.size(); ++index) {
      if (2 * reading_ > std::clock() - started_ + CLOCKS_PER_SEC) return;
      if (read_[index] || std::ranges::none_of(job_.plan()[index - 1], related)) continue;
      const std::uint64_t bytes = file_bytes(job_.part_path(index));
      if (bytes == 0 || bytes > bytes_left_) continue;
      bytes_left_ -= bytes;
      read_[index] = true;
      const std::clock_t before = std::clock();
      job_.read_part(index, searcher_);
      reading_ += std::clock() - before;
    }
  }

  const Job& job_;
  std::size_t index_;
  Searcher& searcher_;
  Session& session_;
  std::uint64_t bytes_left_;
  std::clock_t started_ = std::clock();
  std::clock_t reading_ = 0;
  std::vector<bool> read_;  // by index
  std::vector<Question> answered_;
  WorkReport report_;
};

}  // namespace

WorkReport work_on(Job& job, std::size_t index, const Saving& options, const Budget& budget) {
  const std::unique_ptr<Searcher> searcher = job.start();
  if (file_exists(job.part_path(index))) {
    const auto fault = job.read_part(index, *searcher);
    if (!fault) return {.done_before = true};
    options.warn(*fault + "; it is solved again");
  }
  Session session(job.task(), *searcher, job.progress_path(index), options, budget);
  return PartWorker(job, index, *searcher, session, budget).run();
}

}  // namespace winproof::parts

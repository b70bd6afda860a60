#include "solve/parts/job.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "trusted/text/output_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof::parts {
namespace {

// For a position above the subgoals, which follows from them at once unless a guess was wrong.
constexpr double joining_seconds = 0.01;

template <typename Read>
auto from_job_file(const std::string& folder, Read read) {
  try {
    return read();
  } catch (const Rejected& error) {
    throw Rejected(printable(Job::file_in(folder)) + " is damaged: " + error.what());
  }
}

std::unique_ptr<WorkFile> open_job(const std::string& folder, const Budget& budget) {
  if (!file_exists(Job::file_in(folder))) {
    throw BadInput(printable(folder) + ": it has no job.work; `winproof split` makes work folders");
  }
  return from_job_file(folder,
                       [&] { return std::make_unique<WorkFile>(Job::file_in(folder), budget); });
}

// Left to itself, the search might not come by the positions that the parts have settled.
void join_subgoals(const Job& job, Searcher& searcher) {
  std::map<std::pair<std::size_t, Bits>, Question, std::greater<>> deepest_first;
  for (const Part& part : job.plan()) {
    for (const Subgoal& subgoal : part) {
      const std::vector<Question> path = subgoal.path(job.task());
      for (std::size_t depth = subgoal.given; depth + 1 < path.size(); ++depth) {
        deepest_first.try_emplace({depth, searcher.key(path[depth])}, path[depth]);
      }
    }
  }
  for (const auto& [place, question] : deepest_first) {
    searcher.attempt(question, after_cpu_seconds(joining_seconds));
  }
}

}  // namespace

Job::Job(std::string folder, const Budget& budget)
    : folder_(std::move(folder)),
      budget_(budget),
      file_(open_job(folder_, budget)),
      game_(from_job_file(folder_, [&] { return file_->game(); })),
      task_{*game_.ruleset, game_.position, file_->all_moves, *file_->method, file_->search},
      fingerprint_(file_->fingerprint()) {
  from_job_file(folder_, [&] { require(!plan().empty(), "it has no plan"); });
}

std::string Job::part_path(std::size_t index) const {
  return folder_ + "/part-" + std::to_string(index) + ".work";
}

std::string Job::progress_path(std::size_t index) const {
  return folder_ + "/part-" + std::to_string(index) + ".progress";
}

std::string Job::label(std::size_t index) const {
  return fingerprint_ + " " + std::to_string(index);
}

std::unique_ptr<Searcher> Job::start() {
  std::unique_ptr<Searcher> searcher = make_searcher(task_, budget_);
  from_job_file(folder_, [&] { file_->teach(*searcher); });
  return searcher;
}

std::optional<std::string> Job::read_part(std::size_t index, Searcher& searcher) const {
  try {
    WorkFile part(part_path(index), budget_);
    require(part.label.starts_with(fingerprint_), "it belongs to another job");
    require(part.label == label(index), "it is another part of this job");
    part.teach(searcher);
    return std::nullopt;
  } catch (const Rejected& error) {
    return printable(part_path(index)) + " is bad: " + error.what();
  } catch (const BadInput& error) {
    return error.what();
  }
}

void Job::write_part(std::size_t index, Searcher& searcher,
                     std::span<const Question> answered) const {
  write_work_file(
      part_path(index), task_, label(index), {},
      [&](CertificateWriter& writer) { searcher.save(answered, writer); }, budget_);
}

Plan split_task(const Task& task, Searcher& searcher, const std::string& folder,
                const PlanOptions& options, const Budget& budget) {
  make_folder(folder);
  require_writable(Job::file_in(folder));
  Plan plan = make_plan(task, searcher, options);
  write_work_file(
      Job::file_in(folder), task, "", plan,
      [&](CertificateWriter& writer) { searcher.save_all(writer); }, budget);
  return plan;
}

void gather(const Job& job, Searcher& searcher, const Warn& warn, const Budget& budget) {
  std::vector<std::string> unfinished{job.merge_path()};
  for (std::size_t index = 1; index <= job.plan().size(); ++index) {
    unfinished.push_back(job.progress_path(index));
    if (!file_exists(job.part_path(index))) continue;
    if (const auto fault = job.read_part(index, searcher)) warn(*fault);
  }
  for (const std::string& path : unfinished) {
    try {
      if (!file_exists(path)) continue;
      WorkFile file(path, budget);
      teach_progress(path, file, searcher, budget);
    } catch (const Rejected& error) {
      warn(printable(path) + " is damaged, and is not believed: " + error.what());
    }
  }
  join_subgoals(job, searcher);
}

Merged merge_parts(Job& job, const Saving& options, const Budget& budget) {
  const std::unique_ptr<Searcher> searcher = job.start();
  Merged merged;
  for (std::size_t index = 1; index <= job.plan().size(); ++index) {
    if (!file_exists(job.part_path(index))) {
      merged.missing.push_back(index);
    } else if (const auto fault = job.read_part(index, *searcher)) {
      merged.bad.push_back(index);
      merged.faults.push_back(*fault);
    }
  }
  if (!merged.missing.empty() || !merged.bad.empty()) return merged;

  budget.progress("joining the parts");
  Session session(job.task(), *searcher, job.merge_path(), options, budget);
  session.guard([&] {
    join_subgoals(job, *searcher);
    merged.solution = searcher->certify(session.settle_task());
  });
  return merged;
}

}  // namespace winproof::parts

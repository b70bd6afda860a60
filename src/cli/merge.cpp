#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/long_solve.hpp"
#include "report/result_answers.hpp"
#include "solve/parts/job.hpp"

namespace winproof {
namespace {

Usage merge_usage() {
  return {.name = "merge",
          .operands = "DIR",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Check the parts of a work folder, and join them into one certificate",
          .example = "winproof merge a4 --cert a4.cert",
          .options = certificate_options() + interval_options()};
}

Answer unfinished_answer(const parts::Merged& merged) {
  std::string message;
  if (!merged.missing.empty()) {
    message += fmt::format("missing parts: {}\n", fmt::join(merged.missing, ","));
  }
  if (!merged.bad.empty()) {
    message += fmt::format("bad parts: {}\n{}\n", fmt::join(merged.bad, ","),
                           fmt::join(merged.faults, "\n"));
  }
  Answer answer{.verdict = Verdict::Rejected};
  answer.keys["missing"] = merged.missing;
  answer.keys["bad"] = merged.bad;
  answer.explain(message + "run `winproof work` on those, and merge again");
  return answer;
}

Answer run_merge(const Arguments& arguments, const Budget& budget) {
  Warnings warnings;
  const Saving options = chosen_saving(arguments, warnings);
  parts::Job job(arguments.operands[0], budget);
  const parts::Merged merged = parts::merge_parts(job, options, budget);
  if (!merged.solution) return unfinished_answer(merged);
  const parts::Task& task = job.task();
  SolveResult solved =
      check_solution(task.ruleset, task.position, merged.solution->certificate, budget);
  solved.report = merged.solution->report;
  if (const auto best = merged.solution->best; best && !solved.best_move) {
    solved.best_move = task.ruleset.move_name(task.position, *best);
  }
  Answer answer = conclude(solve_answer(solved), arguments, budget);
  answer.keys["parts"] = job.plan().size();
  answer.say("Merged", fmt::format("{} parts{}", job.plan().size(),
                                   arguments.has("cert") ? "" : "; --cert FILE keeps the result"));
  return warnings.added_to(answer);
}

const Register<Command> merge_command{{merge_usage, run_merge}};

}  // namespace
}  // namespace winproof

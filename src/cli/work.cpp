#include <fmt/format.h>

#include "cli/long_solve.hpp"
#include "solve/parts/job.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Usage work_usage() {
  return {.name = "work",
          .operands = "DIR INDEX",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Solve one part of a folder that `split` wrote; safe to repeat",
          .example = "winproof work a4 1",
          .options = interval_options()};
}

std::string work_summary(const parts::WorkReport& report) {
  if (report.done_before) return "was done already, and the kernel accepts it";
  return fmt::format("is done{}; subgoals solved: {}, needless: {}; wrong guesses made good: {}",
                     report.resumed ? ", from its saved progress" : "", report.solved,
                     report.needless, report.wrong_guesses);
}

Answer run_work(const Arguments& arguments, const Budget& budget) {
  Warnings warnings;
  const Saving options = chosen_saving(arguments, warnings);
  parts::Job job(arguments.operands[0], budget);
  const std::size_t count = job.plan().size();
  const std::size_t index = parse_number(arguments.operands[1]).value_or(0);
  if (index < 1 || index > count) {
    throw BadInput(
        fmt::format("INDEX runs from 1 to {}, not {}", count, in_quotes(arguments.operands[1])));
  }
  const parts::WorkReport report = parts::work_on(job, index, options, budget);
  Answer answer;
  answer.keys = {{"part", index},
                 {"parts", count},
                 {"done_before", report.done_before},
                 {"resumed", report.resumed},
                 {"wrong_guesses", report.wrong_guesses}};
  answer.say("Part", fmt::format("{} of {} {}", index, count, work_summary(report)));
  return warnings.added_to(answer);
}

const Register<Command> work_command{{work_usage, run_work}};

}  // namespace
}  // namespace winproof

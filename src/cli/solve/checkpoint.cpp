#include "solve/checkpoint.hpp"

#include "cli/long_solve.hpp"
#include "cli/solve.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Answer solve_with_checkpoint(const SolveTask& task) {
  const Ruleset& ruleset = *task.game.ruleset;
  const std::string folder = task.arguments.get("checkpoint").value();
  const parts::Method method =
      parts::method_for(ruleset, lower_case(task.arguments.get("method").value_or("auto")));
  Warnings warnings;
  const auto [solution, resumed] =
      parts::solve_resumably({ruleset, task.game.position, task.all_moves, method}, folder,
                             session_options(task.arguments, warnings), task.budget);
  Answer answer = solved_answer(task, solution.certificate, solution.best);
  answer.keys["resumed"] = resumed;
  answer.say("Checkpoint", (resumed ? "resumed from " : "started in ") + printable(folder));
  return warnings.added_to(answer);
}

const Register<SolveMethod> checkpoint_method{
    {"", 900,
     OptionList{{"checkpoint", "DIR", "Save progress there, and go on from what it holds"}} +
         interval_options(),
     [](const SolveTask& task) { return task.arguments.has("checkpoint"); },
     solve_with_checkpoint}};

}  // namespace
}  // namespace winproof

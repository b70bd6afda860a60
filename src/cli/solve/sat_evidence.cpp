#include <fmt/core.h>

#include "cli/evidence.hpp"
#include "cli/solve.hpp"
#include "solve/region_search.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Answer solve_through_encoder(const SolveTask& task) {
  if (!wants_encoder(task.arguments)) {
    Arguments plain = task.arguments;
    for (const Option& option : evidence_options()) plain.options.erase(option.name);
    return find_command("solve").run(plain, task.budget);
  }
  const Ruleset& ruleset = *task.game.ruleset;
  const Position& position = task.game.position;
  const Solver solver = chosen_solver(task.arguments);
  const RegionSource source = lower_case(task.arguments.get("method").value_or("")) == "minimax"
                                  ? minimax_regions(ruleset, task.budget)
                                  : searched_regions(ruleset, task.budget);
  CertificateWriter writer(ruleset);
  const RegionSolution solution =
      solve_by_regions(source, position, task.all_moves, solver, task.budget, writer);
  Answer answer;
  if (solver == Solver::Z3) {
    answer = uncertified_answer(ruleset, solution.finding, "Z3", task.arguments);
    if (solution.best) {
      answer.keys["move"] = ruleset.move_name(position, *solution.best);
      answer.say("Best move", ruleset.move_name(position, *solution.best));
    }
  } else {
    answer = solved_answer(
        task, task.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position),
        solution.best);
  }
  answer.say("Encoding", fmt::format("{} regions of positions, in {} unsatisfiable queries",
                                     solution.regions, solution.queries));
  return answer;
}

const Register<SolveMethod> encoder_method{{"", 1000, evidence_options(),
                                            [](const SolveTask& task) {
                                              return task.arguments.has("evidence") ||
                                                     task.arguments.has("solver");
                                            },
                                            solve_through_encoder}};

}  // namespace
}  // namespace winproof

#include "cli/command.hpp"
#include "report/result_answers.hpp"
#include "solve/guidance.hpp"

namespace winproof {
namespace {

Usage prove_usage() {
  return {.name = "prove",
          .operands = "SCRIPT GAME",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Prove a script's theorem for a game: a file, or a shipped proof",
          .example = "winproof prove strategy-stealing bridgit:4 --cert stealing.cert",
          .options = solver_options() + certificate_options() + position_options()};
}

Answer run_prove(const Arguments& arguments, const Budget& budget) {
  const Solver solver = chosen_solver(arguments);
  const ScriptText script = find_script(arguments.operands[0]);
  const GameRequest request = arguments.game(arguments.operands[1]);
  const LoadedGame game = load_game(request);
  const Ruleset& ruleset = *game.ruleset;
  require_no_position(game);
  const ProveResult result =
      prove(script, ruleset, solver, budget, position_solver(ruleset, budget));
  return conclude(prove_answer(request, ruleset, result), arguments, budget);
}

const Register<Command> prove_command{{prove_usage, run_prove}};

}  // namespace
}  // namespace winproof

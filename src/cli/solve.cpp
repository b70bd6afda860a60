#include "cli/solve.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/evidence.hpp"
#include "cli/long_solve.hpp"
#include "cli/trace.hpp"
#include "report/result_answers.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Usage solve_usage() {
  const OptionList own{{"all-moves", "", "Decide for every legal move whether it wins"},
                       {"checkpoint", "DIR", "Save progress there, and go on from what it holds"}};
  return {.name = "solve",
          .operands = "GAME",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Find who wins a position, and certify the strategy",
          .example = "winproof solve hex:5 --moves 'c3' --all-moves --cert replies.cert",
          .options = own + interval_options() + search_options() + evidence_options() +
                     trace_options() + certificate_options() + position_options()};
}

Answer run_solve(const Arguments& arguments, const Budget& budget) {
  if (arguments.has("interval") && !arguments.has("checkpoint")) {
    throw BadInput("--interval does not apply without --checkpoint");
  }
  Warnings warnings;
  Answer trace;
  const SolveOptions options{.search = chosen_search(arguments),
                             .all_moves = arguments.has("all-moves"),
                             .check = chosen_check(arguments),
                             .checkpoint = arguments.get("checkpoint"),
                             .trace = chosen_trace(arguments, trace),
                             .saving = chosen_saving(arguments, warnings)};
  const LoadedGame game = load_game(arguments.game(arguments.operands[0]));
  return with_trace(trace, [&] {
    const SolveResult solved = solve(*game.ruleset, game.position, options, budget);
    Answer answer = conclude(solve_answer(solved), arguments, budget);
    if (options.checkpoint) {
      answer.keys["resumed"] = solved.resumed;
      answer.say("Checkpoint", (solved.resumed ? "resumed from " : "started in ") +
                                   printable(*options.checkpoint));
    }
    return warnings.added_to(answer);
  });
}

const Register<Command> solve_command{{solve_usage, run_solve}};

}  // namespace

OptionList search_options(Run run) {
  return {{"method", "NAME", fmt::format("How to search: {}", fmt::join(method_names(run), ", "))}};
}

SearchOptions chosen_search(const Arguments& arguments) {
  return {.method = arguments.choice("method", method_names())};
}

}  // namespace winproof

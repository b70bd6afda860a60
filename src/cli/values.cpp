#include "cli/trace.hpp"
#include "report/result_answers.hpp"

namespace winproof {
namespace {

Usage values_usage() {
  const OptionList own{
      {"up-to", "N", "List the heaps from 0 to N"},
      {"period", "", "Find the least period and preperiod, and prove them for all heaps"},
      {"misere", "", "Whoever makes the last move loses; gives P/N labels only"},
      {"cert", "FILE", "Write the certificate", Option::Output}};
  return {.name = "values",
          .operands = "GAME",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Certify a heap game's nim values, P-positions and period",
          .example = "winproof values octal:0.77 --period --cert kayles.cert",
          .options = own + trace_options()};
}

Answer run_values(const Arguments& arguments, const Budget& budget) {
  const LoadedGame game = load_game(arguments.game(arguments.operands[0]));
  Answer trace;
  const ValuesOptions options{.up_to = arguments.number("up-to"),
                              .period = arguments.has("period"),
                              .patient = arguments.has("timeout"),
                              .trace = chosen_trace(arguments, trace)};
  return with_trace(trace, [&] {
    return conclude(values_answer(solve_values(*game.ruleset, options, budget)), arguments, budget);
  });
}

const Register<Command> values_command{{values_usage, run_values}};

}  // namespace
}  // namespace winproof

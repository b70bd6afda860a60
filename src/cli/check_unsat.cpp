#include "sat/drat/check_unsat.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "trusted/text/output_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Usage check_unsat_usage() {
  return {.name = "check-unsat",
          .operands = "FORMULA.cnf PROOF",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Check a SAT solver's DRAT or LRAT proof: text, binary or compressed",
          .example = "winproof check-unsat formula.cnf proof.drat --lrat-out trimmed.lrat",
          .options = {{"lrat-out", "FILE", "Write the trimmed proof as text LRAT", Option::Output},
                      {"format", "auto|drat|lrat", "By default the proof's content decides"}}};
}

Answer unsat_answer(const drat::UnsatRequest& request, const drat::UnsatReport& report) {
  const bool lrat = report.format == drat::Format::Lrat;
  const std::string statement = source_name(request.formula) + " is unsatisfiable";
  Answer answer{.certified = true};
  answer.keys = {{"statement", statement},     {"variables", report.variables},
                 {"clauses", report.clauses},  {"format", lrat ? "lrat" : "drat"},
                 {"binary", report.binary},    {"lemmas", report.lemmas},
                 {"checked", report.checked},  {"rat_steps", report.rat_steps},
                 {"warnings", report.warnings}};
  answer.say("Statement", statement);
  answer.say("Formula", fmt::format("{} variables, {} clauses", report.variables, report.clauses));
  answer.say("Proof", fmt::format("{} {}, {} lemmas", report.binary ? "binary" : "text",
                                  lrat ? "LRAT" : "DRAT", report.lemmas));
  answer.say("Checked", fmt::format("{} LRAT lines, {} by RAT", report.checked, report.rat_steps));
  for (const std::string& warning : report.warnings) answer.say("Warning", warning);
  return answer;
}

Answer judge_unsat_proof(const Arguments& arguments, const Budget& budget) {
  const std::optional<std::string> output = arguments.get("lrat-out");
  drat::UnsatRequest request{arguments.operands[0], arguments.operands[1], {}, output.has_value()};
  const std::string format = arguments.choice("format", {"auto", "drat", "lrat"});
  if (format != "auto") request.format = format == "drat" ? drat::Format::Drat : drat::Format::Lrat;
  const drat::UnsatReport report = drat::check_unsat(request, budget);
  Answer answer = unsat_answer(request, report);
  if (output) {
    const Budget::Finishing whole(budget);
    OutputFile file(*output);
    drat::write_lrat(report.lrat, [&](std::string_view piece) {
      budget.poll();
      file.write(piece);
    });
    file.commit();
    answer.say("Written", printable(*output));
  }
  return answer;
}

Answer run_check_unsat(const Arguments& arguments, const Budget& budget) {
  Answer answer;
  try {
    answer = judge_unsat_proof(arguments, budget);
  } catch (const Rejected& cause) {
    answer = failed_answer(cause);
  }
  answer.status_line = true;
  return answer;
}

const Register<Command> check_unsat_command{{check_unsat_usage, run_check_unsat}};

}  // namespace
}  // namespace winproof

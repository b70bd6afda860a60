#include "cli/command.hpp"

#include <chrono>

#include "emit/files.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

void apply_expectation(Answer& answer, const Finding& finding, const Arguments& arguments) {
  const std::optional<Outcome> expected = arguments.expect();
  if (!expected || expected == finding.outcome) return;
  answer.verdict = finding.outcome ? Verdict::Refuted : Verdict::Rejected;
  answer.explain("--expect " + outcome_name(*expected) + " fails: " +
                 (finding.outcome ? "the outcome is " + outcome_name(*finding.outcome)
                                  : "the statement gives no outcome"));
}

}  // namespace

const Command& find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : registry<Command>()) {
    if (names.emplace_back(command.usage().name) == name) return command;
  }
  const std::string hint = suggestion(name, names);
  throw BadInput("unknown command " + in_quotes(name) +
                 (hint.empty() ? "; try `winproof --help`" : hint));
}

const OptionList& certificate_options() {
  static const OptionList options{
      {"cert", "FILE", "Write the certificate"},
      {"expect", "win|loss|draw", "Fail unless this is the outcome for the player to move"}};
  return options;
}

const OptionList& solver_options() {
  static const OptionList options{
      {"solver", "cadical|z3", "Z3 gives a second opinion, but no certificate"}};
  return options;
}

Solver chosen_solver(const Arguments& arguments) {
  if (arguments.choice("solver", {"cadical", "z3"}) == "cadical") return Solver::Cadical;
  if (arguments.has("cert"))
    throw BadInput("--cert needs --solver cadical: Z3 gives no certificate");
  return Solver::Z3;
}

Answer certify(const std::string& certificate, const LoadedGame& game, const Arguments& arguments,
               const Budget& budget) {
  budget.progress("checking the certificate");
  const auto start = std::chrono::steady_clock::now();
  CheckOptions options;
  options.pins.game = &game;
  const Checked checked = check_bytes(certificate, budget, options);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  Answer answer =
      certificate_answer(*game.ruleset, checked.finding, certificate, arguments, budget);
  answer.check_seconds = taken.count();
  return answer;
}

Answer certificate_answer(const Ruleset& ruleset, const Finding& finding,
                          const std::string& certificate, const Arguments& arguments,
                          const Budget& budget) {
  Answer answer = certified_answer(ruleset, finding);
  std::string note = "accepted by the checker, " + std::to_string(certificate.size()) + " bytes";
  if (const auto path = arguments.get("cert")) {
    const Budget::Finishing whole(budget);
    write_file(*path, certificate);
    note += ", written to " + printable(*path);
  }
  answer.say("Certificate", note);
  apply_expectation(answer, finding, arguments);
  return answer;
}

Answer uncertified_answer(const Ruleset& ruleset, const Finding& finding,
                          const std::string& voucher, const Arguments& arguments) {
  Answer answer = finding_answer(ruleset, finding);
  const std::string warning = "the word of " + voucher + " alone: there is no certificate";
  answer.keys["rests_on"] = Json::array({warning});
  answer.say("Rests on", warning);
  apply_expectation(answer, finding, arguments);
  return answer;
}

}  // namespace winproof

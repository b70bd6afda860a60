#include <fmt/format.h>

#include <cstdio>

#include "cli/claims.hpp"
#include "prove/prove.hpp"
#include "trusted/check/finding_text.hpp"
#include "trusted/text/text.hpp"
#include "validate/pairing_claim.hpp"
#include "validate/query_files.hpp"
#include "validate/strategy_claim.hpp"

namespace winproof {
namespace {

Usage encode_usage() {
  const OptionList own{
      {"format", "dimacs|smt2", "For SAT solvers (the default) or SMT solvers"},
      {"out", "DIR", "The folder for the files"},
      {"lemmas-only", "", "Write just a certificate's own lemmas, and restate no strategy"}};
  return {.name = "encode",
          .operands = "(CERT | SCRIPT GAME | GAME CLAIM)",
          .least_operands = 1,
          .most_operands = 2,
          .summary = "Write the queries behind a result, for any SAT or SMT solver",
          .example = "winproof encode strategy-stealing bridgit:4 --format dimacs --out queries",
          .options = own + claim_options() + position_options()};
}

struct QueryOutput {
  QueryFormat format;
  std::string folder;
};

void report_files(Answer& answer, const std::vector<std::string>& files, const QueryOutput& out) {
  answer.keys["files"] = files;
  if (files.empty()) return answer.say("Written", "no file: the certificate has no lemma");
  const std::string names = files.size() == 1 ? files[0] : files.at(0) + " to " + files.back();
  answer.say("Written", fmt::format("{} file{} in {}: {}", files.size(),
                                    files.size() == 1 ? "" : "s", printable(out.folder), names));
}

void report_left_out(Answer& answer, const std::string& key, const std::string& what) {
  answer.keys["not_encoded"].push_back(key);
  answer.say("Left out", what + ", which these queries do not state");
}

// It goes to standard error at once, since the search may take far longer than the first did.
void announce_search() {
  std::fputs(
      "Note: SAT cannot state this certificate's strategy, so a plainer one must be searched "
      "for anew, which may take long. --lemmas-only writes just its lemmas.\n",
      stderr);
}

Answer encode_restated(const Checked& given, const QueryOutput& out, const Budget& budget) {
  const Checked checked = restated_for_sat(given, budget, announce_search);
  Answer answer = finding_answer(*checked.ruleset, checked.finding);
  answer.say("Encoding",
             "the certificate's strategy, restated as regions of positions. Where it uses\n"
             "rules that SAT cannot state, a plainer one for the same claim takes its place.");
  const Json stated = finding_keys(*given.ruleset, given.finding);
  for (const auto& [key, value] : stated.items()) {
    if (!answer.keys.contains(key)) report_left_out(answer, key, "the certificate's " + key);
  }
  report_files(answer, write_lemmas(checked, out.format, out.folder, budget), out);
  return answer;
}

Answer encode_certificate(const Arguments& arguments, const QueryOutput& out,
                          const Budget& budget) {
  CheckOptions options;
  options.keep_evidence = true;
  const Checked checked = check_file(arguments.operands[0], budget, options);
  const bool whole = is_all_refutations(checked);
  if (!whole && !arguments.has("lemmas-only")) return encode_restated(checked, out, budget);
  Answer answer = finding_answer(*checked.ruleset, checked.finding);
  if (!whole) report_left_out(answer, "strategy", "every record but the lemmas");
  report_files(answer, write_lemmas(checked, out.format, out.folder, budget), out);
  return answer;
}

Answer encode_unsolved(const Arguments& arguments, const std::optional<std::string>& claim,
                       const QueryOutput& out, const Budget& budget) {
  const LoadedGame game = load_game(arguments.game(arguments.operands.back()));
  const Ruleset& ruleset = *game.ruleset;
  Answer answer;
  describe_game(answer, ruleset, ruleset.source());
  Unused unused;
  FormQueries stated;
  if (!claim) {
    require_no_position(game);
    ScriptSummary script;
    stated.queries = named_queries(
        ruleset.game(), expand_script(find_script(arguments.operands[0]), ruleset, &script));
    report_scripts(answer, script);
  } else if (const std::string& value = arguments.options.at(*claim); claim == "strategy") {
    stated.queries =
        strategy_queries(game, input_file(value, [&] { budget.poll(); }), budget, unused);
  } else if (claim == "pairing") {
    stated.queries = pairing_queries(game, pairing_input(value, ruleset, budget), budget, unused);
  } else if (claim == "p-positions" || claim == "nim-values") {
    stated = form_queries(stated_form(game, arguments));
  } else {
    throw BadInput("SAT cannot state --" + *claim +
                   " as it stands: run `validate` with --cert, and encode the certificate");
  }
  report_unused(answer, unused);
  report_files(answer, write_queries(stated.queries, {}, out.format, out.folder, budget), out);
  const std::string message = "nothing was solved: the claim holds if every query is unsatisfiable";
  answer.keys["message"] = message;
  answer.say("Note", message);
  if (arguments.has("solver") || arguments.has("evidence")) {
    answer.say("Note", "--solver and --evidence play no part here; --format chooses the files");
  }
  return answer;
}

Answer run_encode(const Arguments& arguments, const Budget& budget) {
  const bool smt = arguments.choice("format", {"dimacs", "smt2"}) == "smt2";
  const QueryOutput out{smt ? QueryFormat::Smt : QueryFormat::Dimacs,
                        arguments.get("out").value_or("")};
  if (out.folder.empty()) throw BadInput("encode needs --out DIR, the folder for the files");
  const std::optional<std::string> claim = stated_claim(arguments);
  if (claim && arguments.operands.size() > 1)
    throw BadInput("a claim goes with one operand, the game");
  if (claim && arguments.has("lemmas-only"))
    throw BadInput("--lemmas-only does not go with --" + *claim);
  const bool from_certificate = !claim && arguments.operands.size() == 1;
  for (const Option& option :
       claim_options() + (from_certificate ? position_options() : OptionList{})) {
    if (claim || !arguments.has(option.name)) continue;
    throw BadInput("--" + option.name + " needs a game and a claim about it");
  }
  return from_certificate ? encode_certificate(arguments, out, budget)
                          : encode_unsolved(arguments, claim, out, budget);
}

const Register<Command> encode_command{{encode_usage, run_encode}};

}  // namespace
}  // namespace winproof

#include <fmt/core.h>

#include "cli/validate.hpp"
#include "trusted/text/text.hpp"
#include "validate/query_files.hpp"

namespace winproof {
namespace {

Usage encode_usage() {
  const OptionList own{{"format", "dimacs|smt2", "For SAT solvers (the default) or SMT solvers"},
                       {"out", "DIR", "The folder for the files"}};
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
  const std::string names = files.size() == 1 ? files[0] : files.at(0) + " to " + files.back();
  answer.say("Written", fmt::format("{} file{} in {}: {}", files.size(),
                                    files.size() == 1 ? "" : "s", printable(out.folder), names));
}

Answer encode_certificate(const std::string& path, const QueryOutput& out, const Budget& budget) {
  CheckOptions options;
  options.keep_evidence = true;
  const Checked given = check_file(path, budget, options);
  std::optional<Checked> restated;
  if (!is_all_refutations(given)) restated = restated_for_sat(given, budget);
  const Checked& checked = restated ? *restated : given;
  Answer answer = certified_answer(*checked.ruleset, checked.finding);
  if (restated) {
    answer.say("Encoding",
               "the certificate's strategy, restated as regions of positions. Where it uses\n"
               "rules that SAT cannot state, a plainer one for the same claim takes its place.");
    for (const auto& [key, detail] : given.finding.details) {
      if (checked.finding.details.contains(key)) continue;
      answer.keys["not_encoded"].push_back(key);
      answer.say("Left out", "the certificate's " + key + ", which these queries do not state");
    }
  }
  report_files(answer, write_lemmas(checked, out.format, out.folder, budget), out);
  return answer;
}

ClaimQueries script_claim(const Arguments& arguments) {
  const ScriptText script = find_script(arguments.operands[0]);
  ClaimQueries claim{load_game(arguments.game(arguments.operands[1])), {}};
  const Game& game = claim.game.ruleset->game();
  if (claim.game.position != game.rules().start) {
    throw BadInput("a script takes no position: it names the positions that it is about");
  }
  const std::vector<ScriptLemma> lemmas = expand_script(script, *claim.game.ruleset);
  for (Query& query : script_queries(game, lemmas)) {
    claim.queries.push_back({lemmas[claim.queries.size()].name, std::move(query)});
  }
  return claim;
}

ClaimQueries stated_queries(const Arguments& arguments, const Budget& budget) {
  const ClaimKind& kind = stated_claim(arguments);
  if (arguments.operands.size() > 1) throw BadInput("a claim goes with one operand, the game");
  if (kind.queries == nullptr) {
    throw BadInput("SAT cannot state --" + kind.claim.name +
                   " as it stands: run `validate` with --cert, and encode the certificate");
  }
  return kind.queries(arguments.game(arguments.operands[0]), arguments, budget);
}

Answer run_encode(const Arguments& arguments, const Budget& budget) {
  const bool smt = arguments.choice("format", {"dimacs", "smt2"}) == "smt2";
  const QueryOutput out{smt ? QueryFormat::Smt : QueryFormat::Dimacs,
                        arguments.get("out").value_or("")};
  if (out.folder.empty()) throw BadInput("encode needs --out DIR, the folder for the files");
  const bool claimed = has_claim(arguments);
  const bool from_certificate = !claimed && arguments.operands.size() == 1;
  const OptionList unused = from_certificate ? position_options() : OptionList{};
  for (const Option& option : claim_options() + unused) {
    if (claimed || !arguments.has(option.name)) continue;
    throw BadInput("--" + option.name + " needs a game and a claim about it");
  }
  if (from_certificate) return encode_certificate(arguments.operands[0], out, budget);

  const ClaimQueries claim = claimed ? stated_queries(arguments, budget) : script_claim(arguments);
  Answer answer;
  answer.keys["game"] = claim.game.ruleset->title();
  answer.say("Game", claim.game.ruleset->title());
  report_files(answer, write_queries(claim.queries, {}, out.format, out.folder, budget), out);
  const std::string message = "nothing was solved: the claim holds if every query is unsatisfiable";
  answer.keys["message"] = message;
  answer.say("Note", message);
  return answer;
}

const Register<Command> encode_command{{encode_usage, run_encode}};

}  // namespace
}  // namespace winproof

#include "trusted/check/check_command.hpp"

#include "trusted/check/certificate.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Answer check_one(const std::string& path, const Budget& budget, const CheckOptions& options) {
  Answer answer;
  try {
    const Checked checked = check_file(path, budget, options);
    const LoadedGame* pinned = options.pins.game;
    answer = certified_answer(pinned ? *pinned->ruleset : *checked.ruleset, checked.finding);
    if (pinned != nullptr) answer.say("Pinned", "the rules and the position are those of --game");
    if (options.pins.statement) answer.say("Pinned", "the statement is that of --statement");
    // A rules file may define any word that the script uses.
    if (options.pins.statement && pinned == nullptr && !checked.ruleset->source().text.empty()) {
      answer.say("Note",
                 "the script was read in the words of the certificate's own rules; "
                 "add --game to use yours");
    }
  } catch (const std::exception& error) {
    answer = failed_answer(error);
  }
  Answer heading;
  heading.say("Certificate", printable(path));
  answer.text.insert(0, heading.text);
  answer.keys["file"] = path;
  return answer;
}

// A rejection says more than an unreadable file, and that more than a limit.
Answer combine(const std::vector<Answer>& answers) {
  Answer all{.verdict = Verdict::Verified, .certified = true};
  for (const Answer& answer : answers) {
    all.text += (all.text.empty() ? "" : "\n") + answer.text;
    all.keys["certificates"].push_back(answer.json());
    if (answer.verdict == Verdict::Verified) continue;
    all.verdict = all.certified ? answer.verdict : std::min(all.verdict, answer.verdict);
    all.certified = false;
  }
  return all;
}

}  // namespace

Usage check_usage() {
  const OptionList pins{
      {"game", "GAME", "Require these rules, and the position given (by default the start)"},
      {"statement", "SCRIPT", "Require the statement of the script's last theorem"},
      {"expect", "win|loss|draw", "Require this outcome for the player to move"}};
  return {.name = "",
          .operands = "CERT...",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Check certificates, and print what each proves. It trusts no solver.",
          .example = "winproof-check stealing.cert --game bridgit:4 --expect win",
          .options = pins + position_options()};
}

Answer check_command(const Arguments& arguments, const Budget& budget) {
  CheckOptions options;
  const GameRequest request = arguments.game(arguments.get("game").value_or(""));
  LoadedGame pinned;
  if (arguments.has("game")) {
    pinned = load_game(request);
    options.pins.game = &pinned;
  } else if (!request.options.empty()) {
    throw BadInput("--" + request.options.begin()->first + " needs --game");
  }
  if (const auto script = arguments.get("statement")) options.pins.statement = find_script(*script);
  options.pins.expect = arguments.expect();

  std::vector<Answer> answers;
  for (const std::string& path : arguments.operands)
    answers.push_back(check_one(path, budget, options));
  Answer answer = answers.size() == 1 ? answers[0] : combine(answers);
  answer.status_line = true;
  return answer;
}

}  // namespace winproof

#include "report/manual.hpp"

#include <algorithm>

#include "cli/results.hpp"
#include "trusted/check/check_command.hpp"
#include "trusted/text/output_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Usage manual_usage() {
  return {.name = "manual",
          .operands = "",
          .summary = "Write the man pages and the bash completion script",
          .example = "winproof manual --out share",
          .options = {{"out", "DIR", "Gets man/man1/ and bash-completion/completions/"}}};
}

Answer run_manual(const Arguments& arguments, const Budget& /*budget*/) {
  const std::optional<std::string> out = arguments.get("out");
  if (!out) throw BadInput("manual needs --out DIR, as in `" + manual_usage().example + "`");
  std::vector<Usage> commands;
  for (const Command& command : registry<Command>()) commands.push_back(command.usage());
  std::ranges::sort(commands, {}, &Usage::name);
  std::vector<std::string> results;
  for (const auto& [group, result] : all_results()) results.push_back(result.name);

  const std::string pages = *out + "/man/man1/";
  make_folder(pages);
  write_file(pages + "winproof.1", report::overview_man_page(commands));
  write_file(pages + "winproof-check.1", report::command_man_page("winproof-check", check_usage()));
  for (const Usage& usage : commands) {
    write_file(pages + "winproof-" + usage.name + ".1",
               report::command_man_page("winproof " + usage.name, usage));
  }
  // Bash loads the file that has the name of the program.
  const std::string completions = *out + "/bash-completion/completions/";
  make_folder(completions);
  for (const char* program : {"winproof", "winproof-check"}) {
    write_file(completions + program, report::bash_completion(commands, check_usage(), results));
  }
  Answer answer;
  answer.say("Written", printable(pages) + "\n" + printable(completions));
  return answer;
}

const Register<Command> manual_command{{manual_usage, run_manual}};

}  // namespace
}  // namespace winproof

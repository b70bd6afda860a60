#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/command.hpp"
#include "emit/files.hpp"
#include "trusted/check/program.hpp"

namespace winproof {
namespace {

void print_overview(std::FILE* stream) {
  std::map<std::string, std::string> summaries;
  for (const Command& command : registry<Command>()) {
    summaries[command.usage().name] = command.usage().summary;
  }
  fmt::print(stream,
             "Solve games, with certificates that winproof-check verifies.\n"
             "Usage: winproof COMMAND ...\n\nCommands:\n");
  for (const auto& [name, summary] : summaries) fmt::print(stream, "  {:<12} {}\n", name, summary);
  fmt::print(stream,
             "\n`winproof COMMAND --help` gives its options.\n\nExample:\n"
             "  winproof prove strategy-stealing bridgit:4 --cert stealing.cert\n");
}

int dispatch(std::vector<std::string> words) {
  if (words.empty() || words[0] == "--help" || words[0] == "-h" ||
      words == std::vector<std::string>{"help"}) {
    print_overview(words.empty() ? stderr : stdout);
    return words.empty() ? exit_status(Verdict::Error) : 0;
  }
  if (words[0] == "help") words = {words[1], "--help"};
  // Flags such as --json may come before the command.
  const auto name =
      std::ranges::find_if(words, [](const auto& word) { return !word.starts_with("-"); });
  if (name == words.end()) {
    const Usage bare{"", "COMMAND ...", 1, 1, "", "winproof list", {}};
    return run_program("winproof", bare, words, {});
  }
  const Command* command = nullptr;
  try {
    command = &find_command(*name);
  } catch (const BadInput& error) {
    return print_answer(failed_answer(error), std::ranges::count(words, "--json") > 0);
  }
  const std::string program = "winproof " + *name;
  words.erase(name);
  return run_program(program, command->usage(), words,
                     [&](const Arguments& arguments, const Budget& budget) {
                       // Mistakes in these would otherwise show only after the work is done.
                       arguments.expect();
                       if (const auto path = arguments.get("cert")) require_writable(*path);
                       return command->run(arguments, budget);
                     });
}

}  // namespace
}  // namespace winproof

int main(int argc, char** argv) { return winproof::dispatch({argv + 1, argv + argc}); }

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "cli/command.hpp"
#include "report/junit.hpp"
#include "trusted/check/program.hpp"
#include "trusted/text/output_file.hpp"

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

// The value of --junit, unless another word names that file too. It is read from the bare words,
// since a run that fails to parse them must not leave an old report either.
std::optional<std::string> safe_junit_path(std::vector<std::string> words) {
  std::optional<std::string> path;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--junit" && i + 1 < words.size()) path = std::exchange(words[++i], "");
    if (words[i].starts_with("--junit=")) path = std::exchange(words[i], "").substr(8);
  }
  if (!path || path->starts_with("--") || std::ranges::count(words, "--help") > 0)
    return std::nullopt;
  words.emplace_back("/dev/stdin");
  for (const std::string& word : words) {
    for (const std::size_t start : {std::size_t{0}, word.find(':') + 1, word.find('=') + 1}) {
      if (*path != "-" && is_same_file(word.substr(start), *path)) return std::nullopt;
    }
  }
  return path;
}

void write_failed_report(const std::string& path, const Answer& answer) {
  JunitReport report;
  report.conclude(answer);
  try {
    write_file(path, report.xml());
  } catch (const BadInput&) {
    return;  // the run itself reports that the file cannot be written
  }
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
  const std::optional<std::string> junit =
      program == "winproof validate" ? safe_junit_path(words) : std::nullopt;
  const auto report_failure = [&](const Answer& answer) {
    if (junit) write_failed_report(*junit, answer);
  };
  // Until the run has ended, the report says that it has not, so a kill leaves none that is green.
  if (junit && !is_stream(*junit))
    report_failure(failed_answer(LimitReached("the run did not finish")));
  const auto body = [&](const Arguments& arguments, const Budget& budget) {
    arguments.expect();  // a mistake in it would otherwise show only after the work is done
    return command->run(arguments, budget);
  };
  return run_program(program, command->usage(), words, body, report_failure);
}

}  // namespace
}  // namespace winproof

int main(int argc, char** argv) { return winproof::dispatch({argv + 1, argv + argc}); }

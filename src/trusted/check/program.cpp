#include "trusted/check/program.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>

#include "trusted/check/command_line.hpp"
#include "trusted/check/watcher.hpp"

namespace winproof {
namespace {

using Clock = std::chrono::steady_clock;

// Signal handlers can reach only a global.
Budget process_budget;

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::size_t resident_bytes() {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * page_bytes();
}

// Stops the budget at its limits, and ends a body that does not return.
Watcher watchdog(std::optional<double> timeout, std::size_t memory_limit, bool json) {
  return Watcher([=, start = Clock::now(), stopped_at = std::optional<double>()]() mutable {
    const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    const std::size_t memory = resident_bytes();
    if (timeout && elapsed > *timeout) process_budget.stop("limit reached: --timeout");
    if (memory > memory_limit) process_budget.stop("limit reached: --memory");
    const char* reason = process_budget.stop_reason();
    if (reason == nullptr || process_budget.finishing()) return;
    stopped_at = stopped_at.value_or(elapsed);
    if (elapsed > *stopped_at + 2 || memory / 2 > memory_limit + (std::size_t{32} << 20U)) {
      _exit(print_answer(failed_answer(LimitReached(reason)), json));
    }
  });
}

Answer run_body(const Arguments& arguments, const CommandBody& body) {
  const std::size_t physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  const std::uint64_t threads = arguments.number("threads").value_or(1);
  const std::optional<std::uint64_t> megabytes = arguments.number("memory");
  if (threads < 1 || threads > 1024) throw BadInput("--threads takes a number from 1 to 1024");
  if (megabytes == 0U) throw BadInput("--memory takes a positive number of megabytes");
  const std::size_t limit = std::min(megabytes.value_or(physical), physical >> 20U) << 20U;
  process_budget.threads = static_cast<unsigned>(threads);
  process_budget.memory_bytes = megabytes ? limit : std::min(limit / 2, std::size_t{8} << 30U);
  if (arguments.has("progress") || isatty(STDERR_FILENO) != 0) {
    process_budget.on_progress = [](std::string_view line) {
      std::fprintf(stderr, "c %.*s\n", static_cast<int>(line.size()), line.data());
    };
  }
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { process_budget.stop("interrupted"); });
  }
  const Watcher watching = watchdog(arguments.seconds("timeout"), limit, arguments.has("json"));
  return body(arguments, process_budget);
}

// Only the status line may have the word, whatever names a file has supplied.
std::string without_status_word(std::string text) {
  for (std::size_t at = 0; (at = text.find("VERIFIED", at)) != std::string::npos;) {
    text.replace(at, 8, "verified");
  }
  return text;
}

}  // namespace

int print_answer(const Answer& answer, bool json) {
  const bool verified = answer.verdict == Verdict::Verified;
  std::string text = without_status_word(json ? answer.json().dump() + "\n" : answer.text);
  if (answer.status_line && !json) text += verified ? "s VERIFIED\n" : "s NOT VERIFIED\n";
  std::FILE* stream = answer.verdict == Verdict::Error && !json ? stderr : stdout;
  std::fwrite(text.data(), 1, text.size(), stream);
  if (std::fflush(stream) == 0 && std::ferror(stream) == 0) return exit_status(answer.verdict);
  std::fputs("Error: the output could not be written\n", stderr);
  return exit_status(verified ? Verdict::Error : answer.verdict);
}

int run_program(const std::string& program, const Usage& usage,
                const std::vector<std::string>& words, const CommandBody& body) {
  // A closed pipe or a file size limit then shows as a failed write, which we report.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  bool json = std::ranges::count(words, "--json") > 0;
  try {
    const Arguments arguments = parse_arguments(program, usage, words);
    json = arguments.has("json");
    if (arguments.has("help")) {
      fmt::print("{}", help_text(program, usage));
      return 0;
    }
    if (!arguments.has("version")) return print_answer(run_body(arguments, body), json);
    const std::string name = program.substr(0, program.find(' '));
    const Json version{{"program", name}, {"version", WINPROOF_VERSION}};
    fmt::print("{}\n", json ? version.dump() : name + " " + WINPROOF_VERSION);
    return 0;
  } catch (const std::exception& error) {
    return print_answer(failed_answer(error), json);
  }
}

}  // namespace winproof

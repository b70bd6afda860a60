#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "cli/reproduction.hpp"
#include "prove/files.hpp"
#include "prove/sat.hpp"
#include "prove/z3.hpp"
#include "rules/sexpr.hpp"
#include "rules/text.hpp"

namespace winproof {
namespace {

Usage reproduce_usage() {
  return {.name = "reproduce",
          .operands = "[RESULT...]",
          .most_operands = any_number,
          .summary = "Prove and check the published results; `winproof list` names them",
          .example = "winproof reproduce strategy-stealing --out results",
          .options = {{"out", "DIR", "Keep the certificates here, with manifest.json"}}};
}

// The folder that the user named, or else a temporary one that goes away.
class ResultsFolder {
 public:
  explicit ResultsFolder(const std::optional<std::string>& named) : kept_(named.has_value()) {
    path_ = named ? *named : (std::filesystem::temp_directory_path() / "winproof-XXXXXX").string();
    if (kept_) make_folder(path_);
    if (!kept_ && mkdtemp(path_.data()) == nullptr) throw BadInput(path_ + ": " + last_error());
    require_writable(path_ + "/manifest.json");
  }
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;
  ~ResultsFolder() {
    std::error_code ignored;
    if (!kept_) std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  bool kept_;
  std::string path_;
};

std::vector<std::pair<std::string, Result>> chosen_results(const std::vector<std::string>& wanted) {
  std::vector<std::pair<std::string, Result>> results = all_results();
  std::vector<std::string> names;
  for (const auto& [group, result] : results) names.push_back(result.name);
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) > 0) continue;
    throw BadInput("unknown result " + in_quotes(name) + suggestion(name, names) +
                   " (`winproof list` names them)");
  }
  std::erase_if(results, [&](const auto& entry) {
    return !wanted.empty() && std::ranges::count(wanted, entry.second.name) == 0;
  });
  return results;
}

std::string status_text(const Reproduction& run) {
  if (run.verdict != Verdict::Verified) return "FAILED";
  if (run.answer.verdict != Verdict::Verified) return verdict_name(run.answer.verdict);
  return run.file.empty() ? "uncertified" : "certified";
}

std::string results_table(const std::vector<Reproduction>& runs) {
  std::array<std::size_t, 3> widths{6, 9, 8};
  for (const Reproduction& run : runs) {
    widths = {std::max(widths[0], run.result.name.size()),
              std::max(widths[1], run.result.claim.size()),
              std::max(widths[2], run.result.evidence.size())};
  }
  const auto row = [&](const std::array<std::string, 7>& c) {
    return fmt::format("  {:<{}}  {:<{}}  {:<{}}  {:<11} {:>9} {:>7} {:>7}\n", c[0], widths[0],
                       c[1], widths[1], c[2], widths[2], c[3], c[4], c[5], c[6]);
  };
  std::string table =
      row({"result", "statement", "evidence", "status", "bytes", "prove s", "check s"});
  std::string group;
  for (const Reproduction& run : runs) {
    if (run.group != group) table += "\n" + (group = run.group) + "\n";
    const bool kept = !run.file.empty();
    table += row({run.result.name, run.result.claim, run.result.evidence, status_text(run),
                  kept ? std::to_string(run.bytes) : "-", fmt::format("{:.2f}", run.prove_seconds),
                  kept ? fmt::format("{:.2f}", run.check_seconds) : "-"});
  }
  return table + "\n";
}

Answer summarise(const std::vector<Reproduction>& runs) {
  Answer answer{.verdict = Verdict::Verified, .text = results_table(runs)};
  answer.keys["versions"] = {{"winproof", WINPROOF_VERSION},
                             {"certificate_format", 1},
                             {"cadical", cadical_version()},
                             {"z3", z3_version()}};
  std::size_t certificates = 0;
  std::size_t failures = 0;
  for (const Reproduction& run : runs) {
    answer.keys["results"].push_back(run.json());
    if (!run.file.empty()) ++certificates;
    if (run.verdict == Verdict::Verified) continue;
    answer.say("Failed", run.result.name + ": " + run.fault);
    answer.verdict = failures++ == 0 ? run.verdict : std::min(answer.verdict, run.verdict);
  }
  answer.certified = failures == 0 && certificates > 0;
  answer.explain(failures > 0 ? fmt::format("{} of {} results failed", failures, runs.size())
                              : fmt::format("all {} results are as expected, and the checker "
                                            "accepted all {} certificates",
                                            runs.size(), certificates));
  return answer;
}

Answer run_reproduce(const Arguments& arguments, const Budget& budget) {
  const auto results = chosen_results(arguments.operands);
  const ResultsFolder folder(arguments.get("out"));
  std::vector<Reproduction> runs;
  for (const auto& [group, result] : results) {
    budget.progress(fmt::format("[{}/{}] {}", runs.size() + 1, results.size(), result.name));
    runs.push_back(reproduce(group, result, folder.path(), budget));
  }
  Answer answer = summarise(runs);
  if (arguments.has("out")) {
    const std::lock_guard whole(budget.finishing);
    write_file(folder.path() + "/manifest.json", answer.json().dump(2) + "\n");
    answer.say("Written", printable(folder.path()) + " has the certificates and manifest.json");
  }
  return answer;
}

const Register<Command> reproduce_command{{reproduce_usage, run_reproduce}};

}  // namespace
}  // namespace winproof

#include <fmt/core.h>

#include "cli/validate.hpp"
#include "emit/files.hpp"
#include "report/fault_answer.hpp"
#include "report/junit.hpp"
#include "report/replay.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"
#include "validate/table_solver.hpp"

namespace winproof {
namespace {

// What is wrong with the row, or nothing.
std::string row_fault(const ClaimedRow& row, const RowValue& value) {
  std::string fault;
  if (row.outcome && row.outcome != value.outcome) {
    fault = fmt::format("a {}, not a {}", outcome_name(value.outcome), outcome_name(*row.outcome));
  }
  if (row.nim_value && row.nim_value != value.nim_value) {
    fault += fmt::format("{}nim value {}, not {}", fault.empty() ? "" : "; ",
                         value.nim_value.value(), *row.nim_value);
  }
  return fault;
}

std::string row_label(const ClaimedTable& table, const ClaimedRow& row) {
  if (row.position.empty()) return "no moves";
  return (table.by_heaps ? "heaps " : "moves ") + printable(row.position);
}

void write_table_report(const std::string& path, const ClaimedTable& table,
                        const SolvedTable& solved) {
  JunitReport report(table.file);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const ClaimedRow& row = table.rows[i];
    report.add(fmt::format("line {}: {}", row.line, row_label(table, row)),
               row_fault(row, solved.values[i]));
  }
  write_file(path, report.xml());
}

GameRequest row_request(const GameRequest& request, const ClaimedTable& table,
                        const ClaimedRow& row) {
  if (!table.by_heaps) {
    const LoadedGame game = load_game(request);
    return request_after(request, *game.ruleset, game.position, row_moves(game, table, row));
  }
  GameRequest there = request;
  there.options.erase("heap-count");
  there.options["heaps"] = row_heaps_text(table, row);
  return there;
}

Json wrong_row_json(const ClaimedTable& table, const ClaimedRow& row, const RowValue& value) {
  Json entry{{"line", row.line},
             {table.by_heaps ? "heaps" : "moves", row.position},
             {"outcome", outcome_name(value.outcome)}};
  if (row.outcome) entry["claimed_outcome"] = outcome_name(*row.outcome);
  if (value.nim_value) entry["nim_value"] = *value.nim_value;
  if (row.nim_value) entry["claimed_nim_value"] = *row.nim_value;
  return entry;
}

Answer wrong_rows_answer(const GameRequest& request, const ClaimedTable& table,
                         const SolvedTable& solved, const std::vector<std::size_t>& wrong,
                         bool json) {
  Answer answer = refuted_answer(*solved.game.ruleset,
                                 fmt::format("{}: {} of {} rows {} wrong", table.file, wrong.size(),
                                             table.rows.size(), wrong.size() == 1 ? "is" : "are"));
  answer.keys["rows"] = table.rows.size();
  Json entries = Json::array();
  for (const std::size_t i : wrong) {
    const ClaimedRow& row = table.rows[i];
    if (json) {
      entries.push_back(wrong_row_json(table, row, solved.values[i]));
    } else {
      answer.say("Wrong", fmt::format("{}:{}: {}: {}", table.file, row.line, row_label(table, row),
                                      row_fault(row, solved.values[i])));
    }
  }
  const ClaimedRow& first = table.rows[wrong[0]];
  const GameRequest there = row_request(request, table, first);
  const LoadedGame game = load_game(there);
  Json replay = replay_json(there, "solve");
  replay["line"] = first.line;
  show_counterexample(answer, *game.ruleset, game.position, replay);
  answer.keys["wrong_rows"] = std::move(entries);
  return answer;
}

Answer judge_table(const GameRequest& request, const Arguments& arguments, const Budget& budget) {
  if (arguments.has("expect")) throw BadInput("--expect does not go with --table");
  const std::string path = arguments.options.at("table");
  const std::optional<std::string> report = arguments.get("junit");
  if (report) require_writable(*report);
  const ClaimedTable table = read_table(read_claim(path), claim_file_name(path));
  const SolvedTable solved = solve_table(request, table, budget);
  std::vector<std::size_t> wrong;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (!row_fault(table.rows[i], solved.values[i]).empty()) wrong.push_back(i);
  }
  Answer answer;
  if (wrong.empty()) {
    answer = certify(solved.certificate, solved.game, arguments, budget);
    answer.keys.erase("table");
    answer.say("Table", fmt::format("{}: all {} rows are right", table.file, table.rows.size()));
  } else {
    // No row is called wrong on the word of a search.
    check_bytes(solved.certificate, budget);
    answer = wrong_rows_answer(request, table, solved, wrong, arguments.has("json"));
  }
  if (!table.blank_rows.empty()) {
    answer.keys["blank_rows"] = table.blank_rows.size();
    answer.say("Skipped", fmt::format("rows that claim nothing: {}, the first on line {}",
                                      table.blank_rows.size(), table.blank_rows[0]));
  }
  if (report) write_table_report(*report, table, solved);
  return answer;
}

const Register<ClaimKind> table_claim{
    {{"table", "FILE", "Claim: every row of this CSV, TSV or b-file is right; - is standard input"},
     {junit_option()},
     judge_table}};

}  // namespace
}  // namespace winproof

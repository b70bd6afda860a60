#include "trusted/check/table_claim.hpp"

#include <fmt/core.h>

#include "trusted/check/nim_claims.hpp"
#include "trusted/check/outcomes.hpp"

namespace winproof {
namespace {

constexpr Limit claimed_rows{"rows in a table", 1U << 24U};
constexpr std::size_t rows_in_statement = 12;

struct ProvedRow {
  std::string position;
  RowValue value;
};

ProvedRow read_heap_row(Decoder& in, const HeapOracle& oracle) {
  Heaps heaps(in.below(heap_count_limit.most + 1, "a row has too many heaps"));
  require(!heaps.empty(), "a row has no heap");
  for (Word& heap : heaps) heap = in.number();
  const HeapVerdict verdict = oracle.verdict(heaps);
  return {"heaps " + heaps_text(heaps),
          {verdict.mover_wins ? Outcome::Win : Outcome::Loss, verdict.nim_value}};
}

ProvedRow read_position_row(Decoder& in, const Ruleset& ruleset, std::span<const Theorem> theorems,
                            Bases& rests_on) {
  const Position position = in.bits(ruleset.game().position_width());
  const ImpartialRuleset* impartial = as_impartial(ruleset);
  Finding found = impartial != nullptr
                      ? find_impartial_outcome(*impartial, theorems, position, false)
                      : find_outcome(ruleset, theorems, position);
  rests_on.merge(found.rests_on);
  ProvedRow row{ruleset.position_text(position), {found.outcome.value(), std::nullopt}};
  if (const auto value = found.details.find("nim_value"); value != found.details.end()) {
    row.value.nim_value = std::get<std::uint64_t>(value->second);
  }
  return row;
}

// Reads what is claimed of the row, and says it.
std::string confirm_row(Decoder& in, const ProvedRow& row) {
  const auto outcome = in.below<Outcome>(3, "unknown outcome");
  require(outcome == row.value.outcome, "the theorems give a row of the table another outcome");
  std::string text = row.position + ": " + outcome_name(outcome);
  if (in.below(2, "a row has one nim value at most") == 0) return text;
  const Word value = in.number();
  require(value == row.value.nim_value,
          "the theorems do not give a row of the table its nim value");
  return fmt::format("{}, nim value {}", text, value);
}

}  // namespace

Finding read_table_claim(Decoder& in, const Ruleset& ruleset, std::span<const Theorem> theorems) {
  Finding finding;
  std::optional<HeapOracle> oracle;
  if (const HeapRuleset* game = as_heap_game(ruleset))
    oracle.emplace(*game, theorems, finding.rests_on);
  const std::uint64_t count = in.number();
  require(count > 0, "a table has no row");
  claimed_rows.check(count);
  finding.statement =
      fmt::format("For the player to move, in {} position{}:", count, count == 1 ? "" : "s");
  std::vector<std::string> rows;
  while (rows.size() < count) {
    const ProvedRow row = oracle ? read_heap_row(in, *oracle)
                                 : read_position_row(in, ruleset, theorems, finding.rests_on);
    rows.push_back(confirm_row(in, row));
    if (rows.size() <= rows_in_statement) finding.statement += "\n  " + rows.back();
  }
  if (count > rows_in_statement) {
    finding.statement +=
        fmt::format("\n  and {} more, which `winproof-check --json` lists under `table`.",
                    count - rows_in_statement);
  }
  finding.details["rows"] = count;
  finding.details["table"] = std::move(rows);
  return finding;
}

}  // namespace winproof

#include "validate/table_claim.hpp"

#include <fmt/format.h>

#include "play/notation.hpp"
#include "solve/table.hpp"
#include "trusted/check/table_positions.hpp"
#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

class RowChecks {
 public:
  RowChecks(const LoadedGame& game, const TableReader& reader)
      : game_(describe(*game.ruleset)), file_(reader.file()) {
    if (reader.form() != PositionForm::ByMoves && game.names_position &&
        !game.ruleset->source().options.contains("blocked")) {
      throw BadInput(
          "this table gives its own positions, so it takes no --heaps, --moves or the like");
    }
  }

  void require_fit(const ClaimedRow& row, const TableQuestion& question) const {
    const Ruleset& ruleset = game_.ruleset;
    const bool has_values = game_.heaps != nullptr
                                ? !game_.heaps->misere()
                                : game_.impartial != nullptr && !game_.impartial->misere();
    if (row.nim_value && !has_values) {
      fail_at(file_, row.line,
              "nim values need an impartial game in normal play, not " + ruleset.title());
    }
    if (row.nim_value && game_.heaps == nullptr && game_.impartial->model().spare_width() == 0) {
      fail_at(file_, row.line, "nim values are not computed for " + ruleset.title());
    }
    if (!ruleset.source().options.contains("heap-count")) return;
    const std::size_t count = std::get<Heaps>(question.place).size();
    if (count == game_.heaps->model().heap_count()) return;
    fail_at(file_, row.line,
            fmt::format("this row has {} heap{}, and --heap-count says {}", count,
                        count == 1 ? "" : "s", game_.heaps->model().heap_count()));
  }

 private:
  Description game_;
  std::string file_;
};

}  // namespace

std::string TableVerdict::fault(std::size_t row) const {
  const JudgedRow& claimed = rows[row];
  const SolvedRow& value = truth(row);
  std::string text;
  if (claimed.outcome && claimed.outcome != value.outcome) {
    text =
        fmt::format("a {}, not a {}", outcome_name(value.outcome), outcome_name(*claimed.outcome));
  }
  if (claimed.nim_value && claimed.nim_value != value.nim_value) {
    text += fmt::format("{}nim value {}, not {}", text.empty() ? "" : "; ", value.nim_value.value(),
                        *claimed.nim_value);
  }
  return text;
}

TableVerdict judge_table(const LoadedGame& game, const InputFile& file, const Budget& budget,
                         const SearchOptions& search) {
  const Ruleset& ruleset = *game.ruleset;
  TableReader reader(file.open(), file.name, ruleset,
                     {ClaimColumn::Outcome, ClaimColumn::NimValue});
  const RowChecks checks(game, reader);
  RowPositions positions(ruleset, game.position, reader);
  std::optional<Evaluator> evaluator;
  std::optional<Notation> notation;
  if (reader.form() == PositionForm::ByMoves && can_list_moves(ruleset.game())) {
    notation.emplace(evaluator.emplace(ruleset));
    positions.shortcut = [&](const Position& position, const std::string& word) {
      const PositionId id = evaluator->id_of(position);
      const std::optional<Move> move = notation->find(id, word);
      return move ? std::optional(evaluator->position(evaluator->play(id, *move))) : std::nullopt;
    };
  }
  TableVerdict verdict{file.name, reader.form()};
  std::vector<TableQuestion> questions;
  for (ClaimedRow row; reader.read(row);) {
    budget.poll();
    auto [place, mover] = positions.place(row);
    checks.require_fit(
        row, questions.emplace_back(TableQuestion{std::move(place), row.nim_value.has_value()}));
    verdict.rows.push_back(
        {row.line, std::move(row.position), row.outcome_for(mover), row.nim_value});
  }
  if (questions.empty()) fail_at(file.name, 1, "no row of this table claims anything");
  verdict.unused = reader.unused();
  verdict.proof = solve_table(ruleset, std::move(questions), search, budget, &verdict.report);
  for (std::size_t row = 0; row < verdict.rows.size(); ++row) {
    if (!verdict.fault(row).empty()) verdict.wrong.push_back(row);
  }
  if (!verdict.wrong.empty() && verdict.form == PositionForm::ByMoves) {
    const JudgedRow& first = verdict.rows[verdict.wrong[0]];
    verdict.moves_to_first_wrong = positions.move_names({first.line, first.position});
  }
  return verdict;
}

}  // namespace winproof

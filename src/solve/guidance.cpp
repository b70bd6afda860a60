#include "solve/guidance.hpp"

#include "solve/methods.hpp"
#include "solve/quick_moves.hpp"
#include "trusted/check/table_positions.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

PositionSolver position_solver(const Ruleset& ruleset, const Budget& budget,
                               const std::string& method) {
  const auto solver = [&ruleset, &budget, method,
                       made = std::make_shared<std::unique_ptr<GameSolver>>()]() -> GameSolver& {
    if (!*made) *made = make_solver(ruleset, {method}, budget);
    return **made;
  };
  return {[solver](const Position& position) { return solver().winner(position); },
          [solver](std::span<const Position> roots, CertificateWriter& writer) {
            solver().prove_outcomes(roots, writer);
          }};
}

std::unique_ptr<LemmaSet> load_lemmas(const Ruleset& ruleset, const SearchOptions& options,
                                      const Budget& budget) {
  const std::optional<ScriptText> shipped =
      options.shipped_lemmas ? shipped_lemmas(ruleset) : std::nullopt;
  if (!shipped && !options.lemmas) return nullptr;
  auto lemmas =
      std::make_unique<LemmaSet>(ruleset, budget, position_solver(ruleset, budget, "general"));
  if (shipped) lemmas->add_unproved(*shipped);
  if (options.lemmas) lemmas->add(*options.lemmas);
  return lemmas;
}

Unused load_hints(const Ruleset& ruleset, const HintFile& hints, general::Searches& searches,
                  const Budget& budget) {
  budget.progress("reading the hints");
  TableReader reader(hints.file.open(), hints.file.name, ruleset, {ClaimColumn::Move});
  MoveNames names(ruleset);
  RowPositions positions(ruleset, hints.root, reader);
  QuickMoves quick(ruleset, hints.root, names);
  for (ClaimedRow row; reader.read(row);) {
    budget.poll();
    const std::optional<Position> replayed =
        reader.form() == PositionForm::ByMoves ? quick.after(row.position[0]) : std::nullopt;
    const Position position = replayed ? *replayed : positions.position(row);
    try {
      searches.add_hint(position.words(), names.find(position, row.move));
    } catch (const BadInput& error) {
      fail_at(hints.file.name, row.line, error.what());
    }
  }
  return reader.unused();
}

SearchReport search_report(const LemmaSet* lemmas, const general::Searches& searches,
                           const std::optional<Unused>& unused_hints) {
  SearchReport report;
  if (lemmas != nullptr) report.lemmas = lemmas->report();
  if (unused_hints) {
    report.hints = searches.hint_counts();
    report.unused_hints = *unused_hints;
  }
  if (const std::optional<std::string> failure = compiled::compiler_failure()) {
    report.notes.push_back(
        "the rules were interpreted, which is slower, as LLVM could not compile them: " +
        printable(*failure));
  }
  return report;
}

}  // namespace winproof

#include "solve/guidance.hpp"

#include <fmt/format.h>

#include "prove/samples.hpp"
#include "solve/methods.hpp"
#include "trusted/check/table_positions.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

// Naming a move by the rules takes far longer than reading a row. In most games a name means the
// same everywhere, and then a table serves. If that guess is wrong, so is a hint, and no more.
class MoveNames {
 public:
  explicit MoveNames(const Ruleset& ruleset) : ruleset_(ruleset) {
    constexpr std::size_t positions_tried = 6;
    const Game& game = ruleset.game();
    const std::vector<Word> samples = sample_positions(game, Machine(game));
    const std::size_t words = words_for(game.position_width());
    const std::size_t stride = words * (samples.size() / words / positions_tried + 1);
    for (std::size_t first = 0; first < samples.size(); first += stride) {
      const Position position(game.position_width(), std::span(samples).subspan(first, words));
      for (const Move move : game.legal_moves(position))
        learn(ruleset.move_name(position, move), move);
    }
  }

  std::optional<Move> known(const std::string& name) const {
    const auto found = constant_ ? moves_.find(name) : moves_.end();
    return found != moves_.end() ? std::optional(found->second) : std::nullopt;
  }

  // Absent if it names a move that is illegal here. Throws BadInput if it names none.
  std::optional<Move> find(const Position& position, const std::string& name) {
    if (const std::optional<Move> move = known(name)) return move;
    if (const std::optional<Move> move = ruleset_.find_move(position, name)) {
      learn(name, *move);
      return move;
    }
    if (moves_.contains(name) || is_a_name_at(position, name)) return std::nullopt;
    return ruleset_.parse_move(position, name);
  }

 private:
  void learn(const std::string& name, Move move) {
    constant_ = constant_ && moves_.emplace(name, move).first->second == move;
  }

  bool is_a_name_at(const Position& position, const std::string& name) const {
    for (Move move = 0; move < ruleset_.game().move_count(); ++move) {
      try {
        if (lower_case(ruleset_.move_name(position, move)) == lower_case(name)) return true;
      } catch (const BadInput&) {
        continue;  // the rules need not give an illegal move a name
      }
    }
    return false;
  }

  const Ruleset& ruleset_;
  std::unordered_map<std::string, Move> moves_;
  bool constant_ = true;
};

}  // namespace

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
  const Game& game = ruleset.game();
  const GameRules& rules = game.rules();
  budget.progress("reading the hints");
  TableReader reader(hints.file.open(), hints.file.name, ruleset, {ClaimColumn::Move});
  MoveNames names(ruleset);
  RowPositions positions(ruleset, hints.root, reader);
  general::Routine play({rules.fields, rules.move, {{~rules.over & rules.legal}, rules.next}});
  positions.shortcut = [&](const Position& from,
                           const std::string& word) -> std::optional<Position> {
    std::vector<Word> position(from.words().begin(), from.words().end());
    for (const std::string& name : ruleset.split_moves(word)) {
      const std::optional<Move> move = names.known(name);
      const general::Row row = play(position, move.value_or(0));
      if (!move || row[0] == 0) return std::nullopt;
      std::ranges::copy(row.subspan(1), position.begin());
    }
    return Position(from.width(), position);
  };
  for (ClaimedRow row; reader.read(row);) {
    budget.poll();
    const Position position = positions.position(row);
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

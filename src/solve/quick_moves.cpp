#include "solve/quick_moves.hpp"

#include "prove/samples.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

compiled::RowTerms legal_and_next(const GameRules& rules) {
  return {rules.fields, rules.move, {{~rules.over & rules.legal}, rules.next}};
}

}  // namespace

MoveNames::MoveNames(const Ruleset& ruleset) : ruleset_(ruleset) {
  constexpr std::size_t positions_tried = 6;
  const Game& game = ruleset.game();
  const std::vector<Word> samples = sample_positions(game, Machine(game));
  const std::size_t words = words_for(game.position_width());
  const std::size_t stride = words * (samples.size() / words / positions_tried + 1);
  for (std::size_t first = 0; first < samples.size(); first += stride) {
    const Position position(game.position_width(), std::span(samples).subspan(first, words));
    for (const Move move : game.legal_moves(position)) {
      learn(ruleset.move_name(position, move), move);
    }
  }
}

std::optional<Move> MoveNames::known(const std::string& name) const {
  const auto found = constant_ ? moves_.find(name) : moves_.end();
  return found != moves_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Move> MoveNames::find(const Position& position, const std::string& name) {
  if (const std::optional<Move> move = known(name)) return move;
  if (const std::optional<Move> move = ruleset_.find_move(position, name)) {
    learn(name, *move);
    return move;
  }
  if (moves_.contains(name) || is_a_name_at(position, name)) return std::nullopt;
  return ruleset_.parse_move(position, name);
}

void MoveNames::learn(const std::string& name, Move move) {
  constant_ = constant_ && moves_.emplace(name, move).first->second == move;
}

bool MoveNames::is_a_name_at(const Position& position, const std::string& name) const {
  for (Move move = 0; move < ruleset_.game().move_count(); ++move) {
    try {
      if (lower_case(ruleset_.move_name(position, move)) == lower_case(name)) return true;
    } catch (const BadInput&) {
      continue;  // the rules need not give an illegal move a name
    }
  }
  return false;
}

QuickMoves::QuickMoves(const Ruleset& ruleset, const Position& root, const MoveNames& names)
    : ruleset_(ruleset),
      names_(names),
      step_(legal_and_next(ruleset.game().rules())),
      positions_{{root.words().begin(), root.words().end()}} {}

bool QuickMoves::play(const std::string& name, std::vector<Word>& position) {
  const std::optional<Move> move = names_.known(name);
  if (!move) return false;
  const std::span<const Word> row = step_(position, *move);
  std::ranges::copy(row.subspan(1), position.begin());
  return row[0] != 0;
}

std::optional<Position> QuickMoves::after(std::string_view moves) {
  std::size_t count = 0;
  while (!(moves = trim(moves)).empty()) {
    const std::string_view word = moves.substr(0, moves.find(' '));
    moves.remove_prefix(word.size());
    if (count == words_.size() || words_[count] != word) {
      words_.resize(count);
      positions_.resize(std::max(positions_.size(), count + 2));
      std::vector<Word>& position = positions_[count + 1] = positions_[count];
      std::string name(word);
      const auto is_played = [&](const std::string& part) { return play(part, position); };
      if (!(names_.known(name) ? is_played(name)
                               : std::ranges::all_of(ruleset_.split_moves(name), is_played))) {
        return std::nullopt;
      }
      words_.push_back(std::move(name));
    }
    ++count;
  }
  return Position(ruleset_.game().position_width(), positions_[count]);
}

}  // namespace winproof

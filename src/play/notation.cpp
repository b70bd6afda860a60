#include "play/notation.hpp"

#include <algorithm>

#include "play/text_form.hpp"
#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/games/impartial/move_graph.hpp"
#include "trusted/games/rules_file/game_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

// Without letter case, and without the order of the ends in `a1-a2`.
std::vector<std::string> loose_spelling(std::string_view name) {
  std::vector<std::string> parts = split_words(lower_case(name), "-");
  std::ranges::sort(parts);
  return parts;
}

bool is_list_of_heaps(std::string_view word) {
  try {
    parse_heaps(word);
  } catch (const BadInput&) {
    return false;
  }
  return true;
}

}  // namespace

Notation::Notation(Evaluator& evaluator) : evaluator_(evaluator), game_(evaluator.description()) {
  const Game& game = game_.ruleset.game();
  const GameFileRuleset* file = game_.rules_file;
  const auto compiled = [&](const Sexpr* form) {
    return form == nullptr ? nullptr
                           : std::make_unique<play::TextForm>(game, file->position_scope(), *form);
  };
  if (file != nullptr) {
    if (!game_.grid) name_form_ = compiled(file->move_name_form());
    picture_form_ = compiled(file->picture_form());
  }
  if (name_form_ || game_.heaps != nullptr || game_.move_graph != nullptr) return;
  for (Move move = 0; move < game.move_count(); ++move) {
    const std::string& name =
        names_.emplace_back(game_.ruleset.move_name(game.rules().start, move));
    spellings_.emplace(name, move);
    commas_ = commas_ || name.find(',') != std::string::npos;
  }
}

Notation::~Notation() = default;

std::string Notation::name(PositionId id, Move move) {
  if (!names_.empty()) return names_.at(move);
  if (name_form_) {
    std::string name;
    for (const std::string& text : name_form_->texts(evaluator_.words(id), move)) {
      name += printable(text);
    }
    // Otherwise the ruleset says what is wrong with it.
    if (!name.empty() && name.find_first_of(" ,;") == std::string::npos) return name;
  }
  return game_.ruleset.move_name(evaluator_.position(id), move);
}

std::optional<Move> Notation::find(PositionId id, std::string_view word) {
  if (evaluator_.is_over(id)) return std::nullopt;
  if (const auto known = spellings_.find(word); known != spellings_.end()) {
    if (std::ranges::binary_search(evaluator_.legal(id), known->second)) return known->second;
  }
  if (name_form_) {
    std::vector<Move> in_other_case;
    const std::string lower = lower_case(word);
    for (const Move move : evaluator_.legal(id)) {
      const std::string own = name(id, move);
      if (own == word) return move;
      if (lower_case(own) == lower) in_other_case.push_back(move);
    }
    if (in_other_case.size() == 1) return in_other_case[0];
  }
  const std::optional<Move> move = game_.ruleset.find_move(evaluator_.position(id), word);
  if (move && !names_.empty()) spellings_.emplace(word, *move);
  return move;
}

std::string Notation::objection(PositionId id, std::string_view word) const {
  try {
    game_.ruleset.parse_move(evaluator_.position(id), word);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "the move " + in_quotes(word) + " is illegal: the game is over";
}

bool Notation::is_numbered_move(PositionId id, std::string_view word) {
  const std::vector<std::string> wanted = loose_spelling(word);
  for (Move move = 0; move < game_.ruleset.game().move_count(); ++move) {
    try {
      if (loose_spelling(name(id, move)) == wanted) return true;
    } catch (const BadInput&) {
      continue;  // the rules need not give an illegal move a name
    }
  }
  return false;
}

bool Notation::is_move(PositionId id, std::string_view word) {
  if (game_.heaps != nullptr) return is_list_of_heaps(word);
  if (game_.move_graph == nullptr) return spellings_.contains(word) || is_numbered_move(id, word);
  const std::string lower = lower_case(word);
  for (std::size_t vertex = 0; vertex < game_.move_graph->model().vertices(); ++vertex) {
    if (lower_case(game_.move_graph->name_in_file(vertex)) == lower) return true;
  }
  return false;
}

bool Notation::names_have_commas(PositionId id) {
  if (game_.heaps != nullptr) {
    return game_.heaps->model().heap_count() > 1 || game_.heaps->heap_rules().splits();
  }
  if (game_.move_graph == nullptr) return commas_;
  return std::ranges::any_of(evaluator_.legal(id), [&](Move move) {
    return name(id, move).find(',') != std::string::npos;
  });
}

std::string Notation::picture(PositionId id) {
  std::string lines;
  if (picture_form_) {
    for (const std::string& line : picture_form_->texts(evaluator_.words(id), 0)) {
      lines.append(printable(line)).append("\n");
    }
    return lines;
  }
  const Position position = evaluator_.position(id);
  lines = game_.ruleset.draw(position);
  if (!lines.empty()) return lines;
  const auto mover = evaluator_.is_over(id) ? std::nullopt : std::optional(evaluator_.mover(id));
  return game_.ruleset.known_position_text(position, mover) + "\n";
}

}  // namespace winproof

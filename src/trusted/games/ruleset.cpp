#include "trusted/games/ruleset.hpp"

#include <fmt/core.h>

#include "trusted/text/text.hpp"

namespace winproof {

std::string number_text(const Bits& value) {
  if (value.width() == 1) return value[0] ? "true" : "false";
  if (value.width() <= 64) return std::to_string(value.low_word());
  std::string digits;
  for (const Word word : value.words()) digits.insert(0, fmt::format("{:016x}", word));
  return "#x" + digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

std::optional<std::string> take_option(Ruleset::Options& options, const std::string& name) {
  auto entry = options.extract(name);
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

std::string Ruleset::player_name(Player player) const {
  return player == Player::First ? "the first player" : "the second player";
}

std::string Ruleset::move_name(const Position& /*position*/, Move move) const {
  return std::to_string(move);
}

std::string Ruleset::position_text(const Position& position) const {
  const std::vector<Bits> values = game().split(position);
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", printable(game().rules().fields[i]->name),
                        number_text(values[i]));
  }
  return text;
}

std::string Ruleset::connection_text(std::size_t graph) const {
  return fmt::format("joins the two ends of graph {}", graph);
}

std::optional<Move> Ruleset::find_move(const Position& position, std::string_view name) const {
  std::optional<Move> in_other_case;
  for (const Move move : game().legal_moves(position)) {
    const std::string own = move_name(position, move);
    if (own == name) return move;
    if (lower_case(own) == lower_case(name)) in_other_case = move;
  }
  return in_other_case;
}

Move Ruleset::parse_move(const Position& position, std::string_view name) const {
  if (const std::optional<Move> move = find_move(position, name)) return *move;
  const bool over = game().holds(game().rules().over, position);
  throw BadInput(fmt::format("the move {} is illegal: {}", in_quotes(name),
                             over ? "the game is over" : why_illegal(position, name)));
}

std::string Ruleset::why_illegal(const Position& position, std::string_view /*name*/) const {
  std::string names;
  for (const Move move : game().legal_moves(position)) names += " " + move_name(position, move);
  return "the legal moves are" + printable(names);
}

std::vector<std::string> Ruleset::split_moves(std::string_view moves) const {
  return split_words(moves, " \t\r\n,;");
}

Position Ruleset::with_mover(Position position, Player player) const {
  if (game().mover(position) == player) return position;
  const Term turn = game().rules().first_to_move;
  std::size_t low = 0;
  for (const Term field : game().rules().fields) {
    if (turn == field || (turn->op == Op::Not && turn->args[0] == field)) {
      position.set(low, !position[low]);
      return position;
    }
    low += field->width;
  }
  throw BadInput("--to-move does not apply: in these rules the position decides whose turn it is");
}

Position Ruleset::position(Options options) const {
  const std::optional<std::string> moves = take_option(options, "moves");
  const std::optional<std::string> mover = take_option(options, "to-move");
  const std::optional<std::string> later_moves = take_option(options, "then");
  Position position = set_up(options);
  if (!options.empty()) {
    throw BadInput(fmt::format("--{} does not apply to {}", options.begin()->first, title()));
  }
  const auto play = [&](const std::optional<std::string>& line) {
    for (const std::string& name : split_moves(line.value_or(""))) {
      position = game().play(position, parse_move(position, name));
    }
  };
  play(moves);
  if (mover) {
    const std::string name = lower_case(*mover);
    const bool first = name == "first" || name == lower_case(player_name(Player::First));
    if (!first && name != "second" && name != lower_case(player_name(Player::Second))) {
      throw BadInput("--to-move takes first or second, not " + in_quotes(*mover));
    }
    position = with_mover(position, first ? Player::First : Player::Second);
  }
  play(later_moves);
  if (!game().holds(game().rules().valid, position)) {
    throw BadInput("the rules say that this position is not valid: " + position_text(position));
  }
  return position;
}

}  // namespace winproof

#include "trusted/games/connection/connection.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "trusted/language/rules_file.hpp"
#include "trusted/language/shipped.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr const char* connection_rules = "encodings/connection.game";

int count_of(const Bits& set) {
  int count = 0;
  for (const Word word : set.words()) count += std::popcount(word);
  return count;
}

}  // namespace

ConnectionRuleset::ConnectionRuleset(GameSource source, std::vector<std::string> names,
                                     const std::vector<Graph>& graphs)
    : Ruleset(std::move(source)),
      names_(std::move(names)),
      forms_(read_sexprs(shipped_files().at(connection_rules), connection_rules)) {
  GameRules rules;
  rules.terms = terms_;
  for (const Graph& graph : graphs) rules.graphs.push_back(terms_->graph(graph));
  scope_.define("cells", {std::ssize(names_)});
  scope_.define("first-graph", {0});
  scope_.define_function("connected", [this, known = rules.graphs](const Values& values) -> Values {
    expect_count(values, 2);
    return {connected(known[as_index(values[0], known.size())],
                      as_term(*terms_, values[1], names_.size()))};
  });
  Scope inner(&scope_);
  read_rules(forms_, connection_rules, scope_, inner, rules);
  set_rules(std::move(rules));
}

Bits ConnectionRuleset::stones(const Position& position, Player player) const {
  return position.slice(index_of(player) * names_.size(), names_.size());
}

Position ConnectionRuleset::make_position(const Bits& first, const Bits& second, Player mover) {
  Position position = first;
  position.append(second);
  position.append(Bits::of(1, mover == Player::First ? 1 : 0));
  return position;
}

Position ConnectionRuleset::make_position(const Bits& first, const Bits& second) {
  return make_position(first, second,
                       count_of(first) > count_of(second) ? Player::Second : Player::First);
}

std::optional<Move> ConnectionRuleset::find_cell(std::string_view name) const {
  const std::optional<std::size_t> cell = find_name(names_, name);
  return cell ? std::optional(static_cast<Move>(*cell)) : std::nullopt;
}

std::string ConnectionRuleset::legend() const {
  return fmt::format(
      "A position is (the cells of {0}, the cells of {1}, whether {0} is to move). Move m claims "
      "cell m, counted from 0 in reading order.",
      player_name(Player::First), player_name(Player::Second));
}

std::string ConnectionRuleset::move_name(const Position& /*position*/, Move move) const {
  return move < names_.size() ? names_[move] : std::to_string(move);
}

std::string ConnectionRuleset::cells_text(const Bits& cells) const {
  std::string text;
  for (std::size_t cell = 0; cell < names_.size(); ++cell) {
    if (cells[cell]) text += (text.empty() ? "" : " ") + names_[cell];
  }
  return text;
}

std::string ConnectionRuleset::position_text(const Position& position) const {
  std::string text;
  for (const Player player : both_players) {
    const std::string cells = cells_text(stones(position, player));
    if (!cells.empty()) text += fmt::format("{} on {}, ", player_name(player), cells);
  }
  return (text.empty() ? "the empty board, " : text) + player_name(game().mover(position)) +
         " to move";
}

std::optional<Move> ConnectionRuleset::find_move(const Position& position,
                                                 std::string_view name) const {
  const std::optional<Move> cell = find_cell(name);
  return cell && !position[*cell] && !position[names_.size() + *cell] ? cell : std::nullopt;
}

std::string ConnectionRuleset::why_illegal(const Position& /*position*/,
                                           std::string_view name) const {
  return find_cell(name) ? "that cell is occupied" : "there is no such cell on this board";
}

Position ConnectionRuleset::set_up(Options& options) const {
  std::array sets{Bits(names_.size()), Bits(names_.size())};
  for (const Player player : both_players) {
    const std::string option = player == Player::First ? "first" : "second";
    for (const std::string& name : split_moves(take_option(options, option).value_or(""))) {
      const std::optional<Move> cell = find_cell(name);
      if (!cell || sets[0][*cell] || sets[1][*cell]) {
        throw BadInput(fmt::format("--{} {}: {}", option, in_quotes(name), why_illegal({}, name)));
      }
      sets[index_of(player)].set(*cell);
    }
  }
  return make_position(sets[0], sets[1]);
}

std::optional<ZoneGoal> ConnectionRuleset::zone_goal(Player player) const {
  if (player == Player::First) return ZoneGoal{player, ZoneGoal::Kind::Join, 0, 0, 1};
  if (board() == nullptr) return ZoneGoal{player, ZoneGoal::Kind::Block, 0, 1, 0};
  return ZoneGoal{player, ZoneGoal::Kind::Join, Board::barrier_graph, 1, 0};
}

}  // namespace winproof

#include "validate/arena.hpp"

#include "search/connection/solver.hpp"
#include "trusted/games/connection/connection.hpp"

namespace winproof {
namespace {

std::size_t stones_offset(const Ruleset& ruleset, Player player) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < ruleset.zone_goal(player).value().own_field; ++i) {
    offset += ruleset.game().rules().fields[i]->width;
  }
  return offset;
}

}  // namespace

Arena::Arena(const Ruleset& ruleset)
    : ruleset_(ruleset),
      connection_(winproof::is_connection_game(ruleset)),
      positions_(ruleset.game().position_width()) {
  if (dynamic_cast<const ConnectionRuleset*>(&ruleset) == nullptr) machine_.emplace(ruleset.game());
  if (!connection_) return;
  for (const Player player : both_players) {
    const Graph& graph = *ruleset.game().rules().graphs[ruleset.zone_goal(player).value().graph];
    auto& neighbours = neighbours_[index_of(player)];
    neighbours.resize(graph.vertices);
    for (const auto& [u, v] : graph.edges) {
      neighbours[u].push_back(v);
      neighbours[v].push_back(u);
    }
  }
}

void Arena::ill_formed(const Position& position, const std::string& fault) const {
  throw BadInput("the game is ill formed: " + fault + " at " + ruleset_.position_text(position));
}

Status Arena::status_of(const Position& position) const {
  if (machine_) return machine_->status(position.words())[0];
  const std::size_t cells = position.width() / 2;
  Status status{.valid = true, .over = true};
  status.mover = position[2 * cells] ? Player::First : Player::Second;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    status.over = status.over && (position[cell] || position[cells + cell]);
  }
  status.won[0] = status.over && has_reached_goal(position, Player::First);
  status.won[1] = !status.won[0];
  return status;
}

Arena::Node Arena::node(const Position& position) {
  if (const auto known = positions_.find(position.words())) return static_cast<Node>(*known);
  const Status status = status_of(position);
  if (!status.valid) ill_formed(position, "play reaches a position that is not valid");
  if (status.over && status.won[0] && status.won[1]) ill_formed(position, "both players have won");
  Entry entry{status.mover, status.over, {}, {}};
  for (const Player player : both_players) {
    if (status.over ? status.won[index_of(player)]
                    : connection_ && has_reached_goal(position, player)) {
      entry.winner = player;
    }
  }
  positions_.insert(position.words());
  entries_.push_back(std::move(entry));
  return static_cast<Node>(entries_.size() - 1);
}

const std::vector<Move>& Arena::legal(Node node) {
  Entry& entry = entries_[node];
  if (entry.over || !entry.legal.empty()) return entry.legal;
  const auto row = positions_.row(node);
  const Move count = ruleset_.game().move_count();
  const std::vector<Word> legal = machine_ ? machine_->legal(row) : std::vector<Word>();
  for (Move move = 0; move < count; ++move) {
    if (machine_ ? test_bit(legal, move) : !test_bit(row, move) && !test_bit(row, count + move)) {
      entry.legal.push_back(move);
    }
  }
  if (entry.legal.empty()) ill_formed(position(node), "play is not over, but has no legal move");
  return entry.legal;
}

Arena::Node Arena::play(Node node, Move move) {
  if (!machine_) {
    Position after = position(node);
    const std::size_t cells = after.width() / 2;
    after.set(index_of(mover(node)) * cells + move);
    after.set(2 * cells, mover(node) == Player::Second);
    return this->node(after);
  }
  std::vector<Word> row(positions_.row(node).begin(), positions_.row(node).end());
  row.push_back(move);
  return this->node({positions_.position_width(), machine_->next(row)});
}

Bits Arena::stones(const Position& position, Player player) const {
  const std::size_t field = ruleset_.zone_goal(player).value().own_field;
  return position.slice(stones_offset(ruleset_, player),
                        ruleset_.game().rules().fields[field]->width);
}

Arena::Node Arena::take_all(Node node, std::span<const Move> cells) {
  Position after = position(play(node, cells.front()));
  for (const Move cell : cells) after.set(stones_offset(ruleset_, mover(node)) + cell);
  return this->node(after);
}

ZoneLine Arena::reached_goal_line(Node node, Player player) const {
  const Graph& graph = *ruleset_.game().rules().graphs[ruleset_.zone_goal(player).value().graph];
  const std::size_t offset = stones_offset(ruleset_, player);
  Position needed = position(node);
  ZoneLine line{ZoneLine::Rule::Path, graph.source(), graph.target()};
  for (Graph::Vertex cell = 0; cell < graph.cells; ++cell) {
    if (!needed[offset + cell]) continue;
    needed.set(offset + cell, false);
    if (has_reached_goal(needed, player)) continue;
    needed.set(offset + cell);
    line.owned.push_back(cell);
  }
  return line;
}

bool Arena::has_reached_goal(const Position& position, Player player) const {
  const ZoneGoal goal = ruleset_.zone_goal(player).value();
  const Graph& graph = *ruleset_.game().rules().graphs[goal.graph];
  const bool joins = goal.kind == ZoneGoal::Kind::Join;
  const std::size_t offset = stones_offset(ruleset_, player);
  std::vector<bool> seen(graph.vertices);
  seen[graph.source()] = true;
  for (std::vector<Graph::Vertex> open{graph.source()}; !open.empty();) {
    const Graph::Vertex from = open.back();
    open.pop_back();
    for (const Graph::Vertex to : neighbours_[index_of(player)][from]) {
      if (seen[to] || (to < graph.cells && position[offset + to] != joins)) continue;
      seen[to] = true;
      open.push_back(to);
    }
  }
  return seen[graph.target()] == joins;
}

}  // namespace winproof

#include "validate/explicit_strategy.hpp"

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "prove/region_strategy.hpp"
#include "trusted/games/connection/connection.hpp"

namespace winproof {
namespace {

using Vertex = PlayGraph::Vertex;

Bits stones_at(const Evaluator& evaluator, PositionId id, Player player) {
  return evaluator.description().connection->stones(evaluator.position(id), player);
}

// What the root reaches, each vertex after all that it leads to.
std::vector<Vertex> children_first(const Evaluator& evaluator, const PlayGraph& plays) {
  enum class State : std::uint8_t { New, Open, Done };
  std::vector<State> states(plays.size(), State::New);
  std::vector<Vertex> order;
  std::vector<std::pair<Vertex, std::size_t>> stack{{0, 0}};
  while (!stack.empty()) {
    const Vertex vertex = stack.back().first;
    const std::size_t next = stack.back().second++;
    states[vertex] = State::Open;
    if (next == plays.edges(vertex).size()) {
      states[vertex] = State::Done;
      order.push_back(vertex);
      stack.pop_back();
      continue;
    }
    const Vertex child = plays.edges(vertex)[next].to;
    if (states[child] == State::Open) {
      throw BadInput("the game is ill formed: a cycle repeats the position " +
                     evaluator.ruleset().position_text(evaluator.position(plays.position(child))));
    }
    if (states[child] == State::New) stack.emplace_back(child, 0);
  }
  return order;
}

ZoneProof strategy_zones(const Evaluator& evaluator, const ExplicitStrategy& strategy) {
  const PlayGraph& plays = strategy.plays;
  const ConnectionGoal goal(evaluator.ruleset(), strategy.player);
  ZoneProof proof{goal.goal(), {}, {}};
  // At the player's turn, the line is that of the position after the key.
  std::vector<ZoneLine::Premise> proved(plays.size());
  for (const Vertex vertex : children_first(evaluator, plays)) {
    const PositionId id = plays.position(vertex);
    if (!plays.is_expanded(vertex)) {
      proved[vertex].line =
          proof.lines.push_back(reached_goal_line(goal, stones_at(evaluator, id, strategy.player)));
    } else if (evaluator.mover(id) == strategy.player) {
      const auto [move, child] = plays.edges(vertex).front();
      proved[vertex] = {proved[child].line, move};
    } else {
      ZoneLine branch{.rule = ZoneLine::Rule::Branch};
      for (const PlayGraph::Edge& edge : plays.edges(vertex))
        branch.premises.push_back(proved[edge.to]);
      proved[vertex].line = proof.lines.push_back(branch);
    }
  }
  const bool keyed = evaluator.mover(plays.position(0)) == strategy.player && plays.is_expanded(0);
  proof.roots.push_back({evaluator.position(plays.position(0)), proved[0].line,
                         keyed ? std::optional(proved[0].key) : std::nullopt});
  return proof;
}

StrategyGraph strategy_graph(const Evaluator& evaluator, const ExplicitStrategy& strategy) {
  const PlayGraph& plays = strategy.plays;
  StrategyGraph graph(
      evaluator.ruleset().game(), strategy.player,
      {strategy.draw_suffices ? Objective::Result::NotLose : Objective::Result::Win});
  for (const Vertex vertex : children_first(evaluator, plays)) {
    if (vertex != 0 && !plays.is_expanded(vertex)) continue;
    const PositionId id = plays.position(vertex);
    const bool moves = evaluator.mover(id) == strategy.player && !plays.edges(vertex).empty();
    graph.add(evaluator.words(id), moves ? plays.edges(vertex).front().move : 0);
  }
  return graph;
}

// In a connection game a vertex stands also for the positions that are better for the player.
Region vertex_region(const Evaluator& evaluator, const ExplicitStrategy& strategy, Vertex vertex) {
  const PositionId id = strategy.plays.position(vertex);
  if (!evaluator.is_connection_game()) return point_region(evaluator.position(id));
  const bool goes_on = strategy.plays.is_expanded(vertex);
  const Bits others = stones_at(evaluator, id, opponent(strategy.player));
  Bits zone(others.width());
  for (std::size_t cell = 0; goes_on && cell < zone.width(); ++cell) zone.set(cell, !others[cell]);
  const Ruleset& ruleset = evaluator.ruleset();
  Region region = zone_region(ruleset.game(), ruleset.zone_goal(strategy.player).value(),
                              stones_at(evaluator, id, strategy.player), zone);
  if (goes_on && evaluator.mover(id) == strategy.player) {
    return on_turn(ruleset.game(), region, strategy.player);
  }
  region.exits.push_back(vertex);
  return region;
}

}  // namespace

void write_strategy(const Evaluator& evaluator, const ExplicitStrategy& strategy,
                    const Budget& budget, CertificateWriter& writer) {
  if (evaluator.is_connection_game()) {
    prove_claiming(writer, strategy.player, budget);
    write_zones(writer, strategy_zones(evaluator, strategy));
  } else {
    writer.strategy(strategy_graph(evaluator, strategy));
  }
}

RegionStrategy strategy_regions(const Evaluator& evaluator, const ExplicitStrategy& strategy) {
  RegionStrategy regions;
  regions.player = strategy.player;
  regions.draw_suffices = strategy.draw_suffices;
  for (Vertex vertex = 0; vertex < strategy.plays.size(); ++vertex) {
    Region& region = regions.regions.emplace_back(vertex_region(evaluator, strategy, vertex));
    for (const auto& [move, child] : strategy.plays.edges(vertex)) {
      if (evaluator.mover(strategy.plays.position(vertex)) == strategy.player) region.key = move;
      region.exits.push_back(child);
    }
  }
  finish_regions(regions, 0);
  return regions;
}

ZoneLine reached_goal_line(const ConnectionGoal& goal, Bits stones) {
  const auto cells = static_cast<Graph::Vertex>(stones.width());
  ZoneLine line{ZoneLine::Rule::Path, cells, cells + 1};
  for (Graph::Vertex cell = 0; cell < cells; ++cell) {
    if (!stones[cell]) continue;
    stones.set(cell, false);
    if (goal.is_reached_by(stones)) continue;
    stones.set(cell);
    line.owned.push_back(cell);
  }
  return line;
}

}  // namespace winproof

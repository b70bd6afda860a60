#include "validate/plan.hpp"

#include <algorithm>

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "prove/region_strategy.hpp"

namespace winproof {
namespace {

ZoneProof plan_zones(const Arena& arena, const Plan& plan) {
  ZoneProof proof{arena.ruleset().zone_goal(plan.player).value(), {}, {}};
  // At the player's turn, the line is that of the position after the key.
  std::vector<ZoneLine::Premise> proved(arena.size());
  for (const Arena::Node node : plan_order(arena, plan)) {
    const auto plays = plan.plays.find(node);
    if (plays == plan.plays.end()) {
      proved[node].line = proof.lines.push_back(arena.reached_goal_line(node, plan.player));
    } else if (arena.mover(node) == plan.player) {
      proved[node] = {proved[plays->second.at(0).to].line, plays->second[0].move};
    } else {
      ZoneLine branch{.rule = ZoneLine::Rule::Branch};
      for (const Plan::Play& play : plays->second) branch.premises.push_back(proved[play.to]);
      proved[node].line = proof.lines.push_back(branch);
    }
  }
  const bool keyed = arena.mover(plan.root) == plan.player && plan.plays.contains(plan.root);
  proof.roots.push_back({arena.position(plan.root), proved[plan.root].line,
                         keyed ? std::optional(proved[plan.root].key) : std::nullopt});
  return proof;
}

StrategyGraph plan_graph(const Arena& arena, const Plan& plan) {
  StrategyGraph graph(arena.ruleset().game(), plan.player,
                      {plan.draw_suffices ? Objective::Result::NotLose : Objective::Result::Win});
  for (const Arena::Node node : plan_order(arena, plan)) {
    if (const auto plays = plan.plays.find(node); plays != plan.plays.end()) {
      graph.add(arena.position(node).words(),
                arena.mover(node) == plan.player ? plays->second.at(0).move : 0);
    } else if (node == plan.root) {
      graph.add(arena.position(node).words());
    }
  }
  return graph;
}

// In a connection game a node stands also for the positions that are better for the player.
Region node_region(const Arena& arena, const Plan& plan, Arena::Node node, std::size_t number) {
  const Position position = arena.position(node);
  if (!arena.is_connection_game()) return point_region(position);
  const bool goes_on = plan.plays.contains(node);
  const Bits others = arena.stones(position, opponent(plan.player));
  Bits zone(others.width());
  for (std::size_t cell = 0; goes_on && cell < zone.width(); ++cell) zone.set(cell, !others[cell]);
  const Game& game = arena.ruleset().game();
  Region region = zone_region(game, arena.ruleset().zone_goal(plan.player).value(),
                              arena.stones(position, plan.player), zone);
  if (goes_on && arena.mover(node) == plan.player) return on_turn(game, region, plan.player);
  region.exits.push_back(number);
  return region;
}

}  // namespace

std::vector<Arena::Node> plan_order(const Arena& arena, const Plan& plan) {
  enum class State : std::uint8_t { New, Open, Done };
  std::vector<State> states(arena.size(), State::New);
  std::vector<Arena::Node> order;
  std::vector<std::pair<Arena::Node, std::size_t>> stack{{plan.root, 0}};
  while (!stack.empty()) {
    const Arena::Node node = stack.back().first;
    const std::size_t next = stack.back().second++;
    states[node] = State::Open;
    const auto plays = plan.plays.find(node);
    if (plays == plan.plays.end() || next == plays->second.size()) {
      states[node] = State::Done;
      order.push_back(node);
      stack.pop_back();
      continue;
    }
    const Arena::Node child = plays->second[next].to;
    if (states[child] == State::Open) {
      throw BadInput("the game is ill formed: a cycle repeats the position " +
                     arena.ruleset().position_text(arena.position(child)));
    }
    if (states[child] == State::New) stack.emplace_back(child, 0);
  }
  return order;
}

void write_plan(const Arena& arena, const Plan& plan, const Budget& budget,
                CertificateWriter& writer) {
  if (arena.is_connection_game()) {
    prove_claiming(writer, plan.player, budget);
    write_zones(writer, plan_zones(arena, plan));
  } else {
    writer.strategy(plan_graph(arena, plan));
  }
}

PlanRegions plan_regions(const Arena& arena, const Plan& plan) {
  PlanRegions result;
  result.strategy.player = plan.player;
  result.strategy.draw_suffices = plan.draw_suffices;
  std::map<Arena::Node, std::size_t> numbers;
  const auto number = [&](Arena::Node node) {
    const auto [entry, is_new] = numbers.emplace(node, numbers.size());
    if (is_new) result.nodes.push_back(node);
    return entry->second;
  };
  number(plan.root);
  for (const auto& entry : plan.plays) number(entry.first);
  for (std::size_t i = 0; i < result.nodes.size(); ++i) {
    const Arena::Node node = result.nodes[i];
    Region region = node_region(arena, plan, node, i);
    if (const auto plays = plan.plays.find(node); plays != plan.plays.end()) {
      for (const Plan::Play& play : plays->second) {
        if (arena.mover(node) == plan.player) region.key = play.move;
        region.exits.push_back(number(play.to));
      }
    }
    result.strategy.regions.push_back(std::move(region));
  }
  finish_regions(result.strategy, 0);
  result.nodes.resize(result.strategy.regions.size(), plan.root);
  return result;
}

}  // namespace winproof

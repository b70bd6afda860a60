#include "describe/connection_goal.hpp"

namespace winproof {

PathSearch::PathSearch(const Graph& graph) : cells_(graph.cells), neighbours_(graph.vertices) {
  for (const auto& [u, v] : graph.edges) {
    neighbours_[u].push_back(v);
    neighbours_[v].push_back(u);
  }
}

bool PathSearch::joins(const Bits& cells, bool marked) const {
  const Graph::Vertex source = cells_;
  const Graph::Vertex target = cells_ + 1;
  Bits seen(neighbours_.size());
  seen.set(source);
  std::vector<Graph::Vertex> open;
  open.reserve(neighbours_.size());
  for (open.push_back(source); !open.empty();) {
    const Graph::Vertex from = open.back();
    open.pop_back();
    for (const Graph::Vertex to : neighbours_[from]) {
      if (to == target) return true;
      if (seen[to] || (to < cells_ && cells[to] != marked)) continue;
      seen.set(to);
      open.push_back(to);
    }
  }
  return false;
}

ConnectionGoal::ConnectionGoal(const Ruleset& ruleset, Player player)
    : goal_(ruleset.zone_goal(player).value()),
      search_(*ruleset.game().rules().graphs.at(goal_.graph)) {}

bool ConnectionGoal::is_reached_by(const Bits& stones) const {
  const bool joins = goal_.kind == ZoneGoal::Kind::Join;
  return search_.joins(stones, joins) == joins;
}

}  // namespace winproof

#include "trusted/kernel/switching/switching_graph.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace winproof {

Components::Components(Graph::Vertex vertices) : parents_(vertices) {
  std::iota(parents_.begin(), parents_.end(), 0);
}

Graph::Vertex Components::find(Graph::Vertex vertex) {
  while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
  return vertex;
}

// A cell with fewer than two neighbours is a loop.
std::optional<SwitchingGraph> SwitchingGraph::of(const Graph& graph) {
  std::vector<std::set<Vertex>> neighbours(graph.cells);
  for (const auto& [u, v] : graph.edges) {
    const auto [cell, fixed] = std::minmax(u, v);
    if (cell >= graph.cells || fixed < graph.cells) return std::nullopt;
    neighbours[cell].insert(fixed);
  }
  SwitchingGraph switching;
  switching.vertices_ = graph.vertices;
  for (std::set<Vertex>& around : neighbours) {
    if (around.size() > 2) return std::nullopt;
    if (around.empty()) around.insert(graph.source());
    switching.ends_.push_back({*around.begin(), *around.rbegin()});
  }
  switching.ends_.push_back({graph.source(), graph.target()});
  return switching;
}

// Join:   own + tree joins the ends of each edge of the other tree, and of the goal edge
std::optional<Move> SwitchingGraph::unspanned(const Bits& own, const Bits& tree,
                                              const Bits& other) const {
  Components joined(vertices_);
  for (Move cell = 0; cell < goal_edge(); ++cell) {
    if (own[cell] || tree[cell]) joined.add(ends(cell));
  }
  for (Move edge = 0; edge <= goal_edge(); ++edge) {
    if ((edge == goal_edge() || other[edge]) && !joined.spans(ends(edge))) return edge;
  }
  return std::nullopt;
}

// Block:  with every cell outside own + tree + other contracted, tree + the goal edge has no cycle
std::optional<Move> SwitchingGraph::closing_a_cycle(const Bits& own, const Bits& tree,
                                                    const Bits& other) const {
  Components joined(vertices_);
  for (Move cell = 0; cell < goal_edge(); ++cell) {
    if (!own[cell] && !tree[cell] && !other[cell]) joined.add(ends(cell));
  }
  if (joined.spans(ends(goal_edge()))) return goal_edge();
  joined.add(ends(goal_edge()));
  for (Move cell = 0; cell < goal_edge(); ++cell) {
    if (!tree[cell]) continue;
    if (joined.spans(ends(cell))) return cell;
    joined.add(ends(cell));
  }
  return std::nullopt;
}

std::optional<Move> SwitchingGraph::flaw(ZoneGoal::Kind kind, const Bits& own,
                                         const TreePair& trees) const {
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const std::optional<Move> edge = kind == ZoneGoal::Kind::Join
                                         ? unspanned(own, trees[i], trees[1 - i])
                                         : closing_a_cycle(own, trees[i], trees[1 - i]);
    if (edge) return edge;
  }
  return std::nullopt;
}

}  // namespace winproof

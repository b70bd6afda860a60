// A connection graph in which each cell is an edge between two fixed vertices: a Shannon game.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "trusted/kernel/zones/claiming.hpp"

namespace winproof {

// Two sets of cells. docs/trust.md says why they win.
using TreePair = std::array<Bits, 2>;

class SwitchingGraph {
 public:
  using Vertex = Graph::Vertex;
  using Ends = std::array<Vertex, 2>;

  // Absent if two cells touch, or two fixed vertices do, or a cell has three neighbours.
  static std::optional<SwitchingGraph> of(const Graph& graph);

  Vertex vertices() const { return vertices_; }
  // An edge from the source to the target, which nobody can claim. It is numbered after the cells.
  Move goal_edge() const { return static_cast<Move>(ends_.size() - 1); }
  const Ends& ends(Move edge) const { return ends_[edge]; }

  // The first edge at which the trees fail their condition, for a player who owns `own`.
  std::optional<Move> flaw(ZoneGoal::Kind kind, const Bits& own, const TreePair& trees) const;

 private:
  std::optional<Move> unspanned(const Bits& own, const Bits& tree, const Bits& other) const;
  std::optional<Move> closing_a_cycle(const Bits& own, const Bits& tree, const Bits& other) const;

  Vertex vertices_ = 0;
  std::vector<Ends> ends_;
};

// The components of a growing set of edges, by union and find.
class Components {
 public:
  explicit Components(Graph::Vertex vertices);

  Graph::Vertex find(Graph::Vertex vertex);
  bool spans(const SwitchingGraph::Ends& edge) { return find(edge[0]) == find(edge[1]); }
  // The second end's component keeps its name.
  void add(const SwitchingGraph::Ends& edge) { parents_[find(edge[0])] = find(edge[1]); }

 private:
  std::vector<Graph::Vertex> parents_;
};

}  // namespace winproof

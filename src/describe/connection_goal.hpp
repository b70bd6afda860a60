// Whether a set of cells joins the two ends of a graph, by depth-first search.
#pragma once

#include <vector>

#include "trusted/games/ruleset.hpp"

namespace winproof {

class PathSearch {
 public:
  explicit PathSearch(const Graph& graph);

  // Through the cells whose bit in `cells` equals `marked`.
  bool joins(const Bits& cells, bool marked = true) const;

 private:
  Graph::Vertex cells_;
  std::vector<std::vector<Graph::Vertex>> neighbours_;
};

// A player's goal in a connection game.
class ConnectionGoal {
 public:
  ConnectionGoal(const Ruleset& ruleset, Player player);

  const ZoneGoal& goal() const { return goal_; }
  bool is_reached_by(const Bits& stones) const;

 private:
  ZoneGoal goal_;
  PathSearch search_;
};

}  // namespace winproof

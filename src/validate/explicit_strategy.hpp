// One player's strategy with a vertex for each position, and the evidence that it becomes.
#pragma once

#include "describe/connection_goal.hpp"
#include "emit/certificate_writer.hpp"
#include "play/play_graph.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/zones/zone.hpp"

namespace winproof {

// An expanded vertex has the player's one move, or the opponent's replies. Vertex 0 is the root.
struct ExplicitStrategy {
  ExplicitStrategy(Player for_player, bool draws, PositionId root)
      : player(for_player), draw_suffices(draws) {
    vertex(root);
  }

  PlayGraph::Vertex vertex(PositionId position) { return index.at(plays, position); }

  Player player;
  bool draw_suffices;
  PlayGraph plays;
  VertexIndex index;
};

// Adds the theorem about the root: a zone strategy in a connection game, and otherwise a graph.
// Throws BadInput for a cycle.
void write_strategy(const Evaluator& evaluator, const ExplicitStrategy& strategy,
                    const Budget& budget, CertificateWriter& writer);

// Region i stands for vertex i, and the last for the root. Faults become regions that are not
// closed.
RegionStrategy strategy_regions(const Evaluator& evaluator, const ExplicitStrategy& strategy);

// In a connection game, the zone line for stones that reach the goal. It keeps only those that are
// needed.
ZoneLine reached_goal_line(const ConnectionGoal& goal, Bits stones);

}  // namespace winproof

// One player's strategy over the nodes of an arena, and the evidence that it becomes.
#pragma once

#include <limits>
#include <map>
#include <vector>

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/zones/zone.hpp"
#include "validate/arena.hpp"

namespace winproof {

// In a connection game: the opponent takes every free cell that no other reply names.
inline constexpr Move other_replies = std::numeric_limits<Move>::max();

struct Plan {
  struct Play {
    Move move;
    Arena::Node to;
  };

  Player player = Player::First;
  bool draw_suffices = false;
  Arena::Node root = 0;
  // The player's one move, or the opponent's replies. Play stops at a node that is not listed.
  std::map<Arena::Node, std::vector<Play>> plays = {};

  bool accepts(std::optional<Player> winner) const {
    return winner == player || (draw_suffices && !winner);
  }
};

// What the root reaches, each node after all that it leads to. Throws BadInput for a cycle.
std::vector<Arena::Node> plan_order(const Arena& arena, const Plan& plan);

// Adds the theorem about the root: a zone strategy in a connection game, and otherwise a graph.
void write_plan(const Arena& arena, const Plan& plan, const Budget& budget,
                CertificateWriter& writer);

struct PlanRegions {
  RegionStrategy strategy;
  std::vector<Arena::Node> nodes;  // one for each region
};

// Also for a faulty plan, whose faults become regions that are not closed.
PlanRegions plan_regions(const Arena& arena, const Plan& plan);

}  // namespace winproof

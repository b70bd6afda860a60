// Timed strategies, for positional games. They list only the opponent's moves that matter.
// docs/trust.md argues the rule.
#pragma once

#include <vector>

#include "trusted/kernel/core/theorem.hpp"
#include "trusted/kernel/timed/positional.hpp"

namespace winproof {

struct TimedStrategy {
  struct Branch {
    Move cell = 0;
    std::uint32_t node = 0;  // an earlier one
  };
  // The player's one move, or else some moves of the opponent.
  struct Node {
    bool own = false;
    std::vector<Branch> branches = {};
  };
  struct Root {
    Position position;
    std::uint32_t node = 0;
  };

  Player player = Player::First;
  std::vector<Node> nodes = {{}};  // node 0 serves wherever the player has already won
  std::vector<Root> roots = {};
};

class TimedZoneChecker {
 public:
  // `game` must have exactly the rules that `positional` builds. Concludes that the strategy's
  // player wins from every root.
  static Theorem prove(const Game& game, const PositionalGame& positional,
                       const TimedStrategy& strategy);
};

}  // namespace winproof

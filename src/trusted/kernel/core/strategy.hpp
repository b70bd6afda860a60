// Explicit strategies, checked by evaluating the rules. A P/N labelling is one for each player.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "trusted/kernel/core/machine.hpp"
#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// At each position, the player's move or else every move of the opponent must lead to an earlier
// position of the list, to an ending that meets the objective, or to a position already proved.
struct StrategyGraph {
  StrategyGraph(const Game& game, Player for_player, Objective aim)
      : player(for_player),
        objective(aim),
        positions(std::make_shared<PositionSet>(game.position_width())) {}

  // `move` counts only where the player is to move. Does nothing if the position is listed.
  void add(std::span<const Word> position, Move move = 0) {
    if (positions->insert(position)) moves.push_back(move);
  }

  Player player;
  Objective objective;
  std::shared_ptr<PositionSet> positions;
  std::vector<Move> moves;
};

// Whether `status` is a valid ending that meets the player's objective. One that both players
// have won meets none.
bool meets(const Status& status, Player player, const Objective& objective);

class StrategyRule {
 public:
  explicit StrategyRule(const Game& game) : game_(game), machine_(game) {}

  // Concludes Forces for every position of the graph. Of `earlier`, it may rely on those that
  // give the same player the same objective or a stronger one.
  Theorem prove(const StrategyGraph& graph, std::span<const Theorem> earlier,
                unsigned threads = 1) const;

 private:
  const Game& game_;
  Machine machine_;
};

}  // namespace winproof

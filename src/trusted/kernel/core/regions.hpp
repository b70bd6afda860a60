// A strategy as SAT and SMT can state it: sets of positions that the player need never leave.
// A zone line and a node of a strategy graph are both such a set.
#pragma once

#include <span>
#include <vector>

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// The positions that agree with `value` wherever `mask` is set.
struct Region {
  Position mask;
  Position value;
  Move key = 0;                    // the player's move here, unless every move will do
  std::vector<std::size_t> exits;  // the regions that play goes on in; itself too, if it may stay
};

struct RegionStrategy {
  Player player = Player::First;
  std::size_t batch_size = 1;  // regions in each query
  std::vector<Region> regions;
  bool draw_suffices = false;  // the player need only avoid losing

  std::size_t batches() const {
    return regions.empty() ? 0 : (regions.size() - 1) / batch_size + 1;
  }
};

// Over the game's fields and move: from a position of the region, the game has ended well, or
// the key is the player's legal move to an exit, or the move, if legal, leads to an exit.
Term region_closed(const Game& game, const RegionStrategy& strategy, std::size_t region);

// Each region of the batch is closed at every valid position.
Formula batch_closed(const Game& game, const RegionStrategy& strategy, std::size_t batch);

struct RegionRule {
  // Concludes that the player wins, or if a draw suffices does not lose, from `root`, which lies in
  // the last region. Among `earlier` must be well_formed(game), and batch_closed for every batch.
  static Theorem prove(const Game& game, const RegionStrategy& strategy, const Position& root,
                       std::span<const Theorem> earlier);
};

}  // namespace winproof

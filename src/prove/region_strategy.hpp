// Turns zone lines and explicit moves into regions, the form in which SAT can state a strategy.
#pragma once

#include <functional>
#include <optional>

#include "trusted/check/budget.hpp"
#include "trusted/check/zone_record.hpp"
#include "trusted/kernel/core/regions.hpp"

namespace winproof {

// The positions where the goal's player has `owned`, and the opponent has no cell of `zone`.
Region zone_region(const Game& game, const ZoneGoal& goal, const Bits& owned, const Bits& zone);
// Those positions of `region` where `player` is to move.
Region on_turn(const Game& game, Region region, Player player);
// The one position.
Region point_region(const Position& position);

// Whether the lines use only PATH, and BRANCH without killers.
bool is_basic(const ZoneProof& proof);

// For a basic proof. A line gives a region that the player's own moves never leave, and each use
// of it under a key gives another, where the key is to be played.
RegionStrategy regions_of_zones(const Game& game, const ZoneProof& proof, const ZoneRoot& root);

// One region for each position that can arise from `root` if the player moves as `choose` says.
RegionStrategy regions_of_moves(const Game& game, Player player, const Position& root,
                                const std::function<Move(const Position&)>& choose,
                                const Budget& budget);

// Puts a copy of a region last, where the kernel looks for the root, and sets the batch size.
void finish_regions(RegionStrategy& strategy, std::size_t root);

}  // namespace winproof

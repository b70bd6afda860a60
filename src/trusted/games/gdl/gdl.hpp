// Games in the Game Description Language, for two roles that take turns.
#pragma once

#include <optional>

#include "trusted/games/families.hpp"

namespace winproof {

Family gdl_family();

struct ScoreRange {
  std::uint16_t least = 0;
  std::uint16_t most = 0;
};

// Bounds on the player's goal value at any valid ending, or nothing if the rules are not GDL.
std::optional<ScoreRange> gdl_goal_range(const Ruleset& ruleset, Player player);

}  // namespace winproof

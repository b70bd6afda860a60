// When a fact about zones is a fact about a game. The kernel takes nobody's word that a game has
// the right shape: it states the conditions, and the certificate proves them in the calculus.
#pragma once

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

struct ZoneGoal {
  enum class Kind : std::uint8_t {
    Join,   // the player's cells join the ends of the graph
    Block,  // the other cells do not
  };
  Player player = Player::First;
  Kind kind = Kind::Join;
  std::size_t graph = 0;        // among the game's graphs
  std::size_t own_field = 0;    // the field that holds the player's cells
  std::size_t other_field = 1;  // and the opponent's
};

// At every valid position: the players claim one free cell each in turn, move m claiming cell m;
// the game ends just when no cell is free; and then the goal wins for the player alone.
Formula claiming_game(const Game& game, const ZoneGoal& goal);

}  // namespace winproof

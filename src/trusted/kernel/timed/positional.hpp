// Positional games with a deadline. At each listed time, the player whose turn it is claims a free
// cell. The first player wins by completing one of their goals before the second completes one;
// in every other case the second player wins.
#pragma once

#include <optional>
#include <vector>

#include "trusted/kernel/core/game.hpp"

namespace winproof {

struct PositionalGame {
  std::vector<Player> turns;              // who moves at time 0, 1, ...
  Bits first_moves;                       // the cells allowed at time 0; one bit for each cell
  std::array<std::vector<Bits>, 2> sets;  // a player's goal is to own all of one of their sets
  std::optional<Graph> graph;             // or, for the first player, to join its two ends

  std::size_t cells() const { return first_moves.width(); }

  // A position is (the first player's cells, the second's, the time). Move m claims cell m.
  GameRules rules(std::shared_ptr<Terms> store, Position start) const;
  Position position(const Bits& first, const Bits& second, std::size_t time) const;
  Bits stones(const Position& position, Player player) const;
  std::size_t time(const Position& position) const;
};

}  // namespace winproof

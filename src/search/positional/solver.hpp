// Solves positional games with a deadline. search.hpp has the algorithm.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/kernel/timed/timed_zone.hpp"

namespace winproof {

// Keeps what it has proved from call to call. Positions must be valid.
class PositionalSolver {
 public:
  // Whether the game is small enough for a timed strategy.
  static bool fits(const PositionalGame& game);
  // With the narrowest sets of cells that hold the game. Both arguments must outlive it.
  static std::unique_ptr<PositionalSolver> make(const PositionalGame& game, const Budget& budget);

  PositionalSolver() = default;
  PositionalSolver(const PositionalSolver&) = delete;
  PositionalSolver& operator=(const PositionalSolver&) = delete;
  virtual ~PositionalSolver() = default;

  virtual Player winner(const Position& position) = 0;
  // For a position that the mover wins, and that is not over. It completes a goal if it can.
  virtual Move winning_move(const Position& position) = 0;
  // One for each player who wins some of the roots.
  virtual std::vector<TimedStrategy> strategies(std::span<const Position> roots) = 0;
  virtual std::uint64_t nodes() const = 0;
};

}  // namespace winproof

// What every solver offers, whatever its algorithm. methods.hpp chooses one for a game.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emit/certificate_writer.hpp"
#include "solve/search_options.hpp"
#include "trusted/check/budget.hpp"

namespace winproof {

// A solver serves one game, and keeps its table from call to call, so related positions get
// cheaper. Its answers are unchecked until the checker has accepted what it writes.
//
// It prints nothing and leaves signals alone. Progress goes to the budget's callback, and
// budget.stop(), from any thread, makes the running call throw LimitReached; after stop(nullptr)
// the solver goes on with what it has proved. A fault in the rules is BadInput.
//
// Calls must not overlap. The ruleset and the budget must outlive the solver.
class GameSolver {
 public:
  GameSolver(const Ruleset& ruleset, const Budget& budget) : ruleset_(ruleset), budget_(budget) {}
  GameSolver(const GameSolver&) = delete;
  GameSolver& operator=(const GameSolver&) = delete;
  virtual ~GameSolver() = default;

  const Ruleset& ruleset() const { return ruleset_; }
  const Budget& budget() const { return budget_; }

  // The winner under best play, or nobody for a draw.
  virtual std::optional<Player> winner(const Position& position) = 0;
  // The same for many positions, which some solvers share among their threads.
  virtual std::vector<std::optional<Player>> winners(std::span<const Position> positions);

  // A move that keeps the best result, unless the game is over or lost.
  virtual std::optional<Move> best_move(const Position& position) = 0;
  // By name, which also serves where moves are too many to number.
  virtual std::optional<std::string> best_move_name(const Position& position);

  // Adds theorems that decide the outcome of every root.
  virtual void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) = 0;
  // Adds what claim_outcome needs, or with `all_moves` what claim_moves needs.
  virtual void prove_position(const Position& position, bool all_moves, CertificateWriter& writer);

  // Strategies that SAT can state: the winner's, or for a draw one for each player. By default
  // each position that best_move() allows is a region.
  virtual std::vector<RegionStrategy> regions(const Position& position);

  // The size of the search so far, if the solver counts it.
  virtual std::optional<std::uint64_t> nodes() const { return std::nullopt; }
  // On the strategies that it last wrote.
  virtual SearchReport report() const { return {}; }

 private:
  const Ruleset& ruleset_;
  const Budget& budget_;
};

}  // namespace winproof

// The solver for any game whose moves can be listed. proof_search.hpp has the algorithm.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/strategy.hpp"

namespace winproof {

// All calls share one table, which takes at most half of the budget's memory. Each throws BadInput
// if it meets a cycle, a stuck or invalid position or a double win, and LimitReached if the budget
// runs out; the solver stays usable. Not thread-safe. The ruleset and budget must outlive it.
class GeneralSolver {
 public:
  GeneralSolver(const Ruleset& ruleset, const Budget& budget);
  GeneralSolver(const GeneralSolver&) = delete;
  GeneralSolver& operator=(const GeneralSolver&) = delete;
  ~GeneralSolver();

  // Looks for faults in the rules, also where best play never goes: everywhere in a small game,
  // and for some hundredths of a second in a large one. True if it saw every position.
  bool survey(const Position& position);

  bool can_force(const Position& position, Player player, const Objective& objective);
  // The winner under best play, or nobody for a draw.
  std::optional<Player> winner(const Position& position);
  // A move that keeps the best result, unless the game is over or lost.
  std::optional<Move> best_move(const Position& position);

  // Adds the graph's player's strategy from the root, where they must be able to force the graph's
  // objective. It prefers moves to positions that the graph has already.
  void extract(const Position& root, StrategyGraph& graph);

  // Writes what claim_outcome needs, or with `all_moves` what claim_moves needs; for GDL, also what
  // fixes the goal values.
  void certify(const Position& position, bool all_moves, CertificateWriter& writer);
  // Writes at most four strategies, which together decide the outcome of every root.
  void certify(std::span<const Position> roots, CertificateWriter& writer);

  // How many times the children of a position were made. The same on every run.
  std::uint64_t expansions() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace winproof

// Solves positional games with a deadline, and writes timed strategies.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/timed/timed_zone.hpp"

namespace winproof {

struct PositionalResult {
  std::vector<TimedStrategy> strategies;  // at most one for each player
  std::optional<Move> winning_move;
  std::uint64_t nodes = 0;
};

// Whether the ruleset is a positional game that is small enough for a timed strategy.
bool has_timed_strategies(const Ruleset& ruleset);

// Decides the position, and with `all_moves` each of its children.
PositionalResult solve_positional(const Ruleset& ruleset, const Position& position, bool all_moves,
                                  const Budget& budget);

// Gives a winning move in any position that the mover wins and that is not over. It searches, and
// remembers what it found. The ruleset and the budget must outlive it.
std::function<Move(const Position&)> positional_player(const Ruleset& ruleset,
                                                       const Budget& budget);

void write_timed_strategy(const TimedStrategy& strategy, CertificateWriter& writer);

}  // namespace winproof

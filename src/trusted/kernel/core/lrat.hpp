// LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, 2017), without RAT or deletion.
#pragma once

#include <cstdint>
#include <vector>

#include "trusted/kernel/core/cnf.hpp"

namespace winproof {

// Clauses are numbered from 1: those of the formula in order, then the derived ones in order.
using ClauseId = std::uint32_t;

struct Refutation {
  std::vector<Literal> literals;  // each derived clause ends with 0; the last clause is empty
  std::vector<ClauseId> hints;    // one list for each derived clause, ending with 0
};

// Returns only if the formula is unsatisfiable. With a derived clause assumed false, each of its
// hints must have one literal left, which becomes true, and the last hint must have none.
void check_refutation(const Cnf& cnf, const Refutation& refutation);

}  // namespace winproof

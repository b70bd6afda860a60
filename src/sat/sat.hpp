// CaDiCaL, with its DRAT turned into the trimmed, RUP-only LRAT that the kernel checks.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/lrat.hpp"

namespace winproof {

// Indexed by variable; entry 0 is unused.
using Assignment = std::vector<bool>;

// Refutes the formula or satisfies it. One incremental solver first tries to derive each literal
// of `facts` in order, so that they become lines of the refutation. A fact that turns out not to
// follow ends that stage, and the answer is still the one for `cnf` alone.
// Throws LimitReached when the budget stops it.
std::variant<Refutation, Assignment> solve_sat(const Cnf& cnf, std::span<const Literal> facts,
                                               const Budget& budget);

std::string cadical_version();

}  // namespace winproof

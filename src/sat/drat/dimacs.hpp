// Formulas in DIMACS CNF.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/cnf.hpp"

namespace winproof::drat {

// The formula is the clauses that the file has. Where its header disagrees, there is a warning.
Cnf read_dimacs(const std::string& path, std::vector<std::string>& warnings, const Budget& budget);

// Calls `visit` with each run of numbers that a 0 ends.
template <typename Number, typename Visit>
void for_each_list(const std::vector<Number>& numbers, Visit visit) {
  auto start = numbers.begin();
  for (auto end = start; end != numbers.end(); ++end) {
    if (*end != 0) continue;
    visit(std::span<const Number>(start, end));
    start = end + 1;
  }
}

}  // namespace winproof::drat

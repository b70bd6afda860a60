// Solves many positions of one game, and checks the result as one certificate.
#pragma once

#include "emit/checked_result.hpp"
#include "solve/methods.hpp"

namespace winproof {

struct TableQuestion {
  std::variant<Position, Heaps> place;  // heaps just in a heap game
  bool wants_nim_value = false;
};

// The finding is a SolvedTable, with a row for each question. It throws as solve() does.
CheckedResult solve_table(const Ruleset& ruleset, std::vector<TableQuestion> questions,
                          const SearchOptions& options, const Budget& budget,
                          SearchReport* report = nullptr);

}  // namespace winproof

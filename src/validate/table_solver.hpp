// Decides every row of a table, by the best solver for the game.
#pragma once

#include <string>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/check/table_claim.hpp"
#include "trusted/check/table_file.hpp"
#include "trusted/games/load.hpp"

namespace winproof {

struct SolvedTable {
  LoadedGame game;  // what to pin the certificate to: the game, with no position
  // One for each row, with a nim value wherever the row claims one.
  std::vector<RowValue> values;
  std::string certificate;  // of those values; not yet checked
};

// Throws BadInput for a row that names no position, or claims what the game does not have.
SolvedTable solve_table(const GameRequest& request, const ClaimedTable& table,
                        const Budget& budget);

// A row's position, as a command line gives it.
std::vector<std::string> row_moves(const LoadedGame& game, const ClaimedTable& table,
                                   const ClaimedRow& row);
std::string row_heaps_text(const ClaimedTable& table, const ClaimedRow& row);

}  // namespace winproof

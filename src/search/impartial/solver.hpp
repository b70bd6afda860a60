// Solves one position of any impartial game.
#pragma once

#include <optional>
#include <string>

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"

namespace winproof {

bool is_impartial(const Ruleset& ruleset);

// Adds theorems that decide the position, and with `all_moves` each move; claim_outcome() or
// claim_moves() may follow. Returns the name of a winning move, if there is one.
std::optional<std::string> solve_impartial(const Ruleset& ruleset, const Position& position,
                                           bool all_moves, const Budget& budget,
                                           CertificateWriter& writer);

}  // namespace winproof

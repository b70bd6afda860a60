// Evaluates statements at given values, by plain minimax. An example of a theorem's hypotheses
// shows that the theorem is not vacuous.
#pragma once

#include <optional>
#include <span>

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// The truth of `condition`, or null if it needs Win at a position that is invalid or too far from
// the end of the game.
std::optional<bool> truth_at(const Game& game, Term condition, std::span<const Term> variables,
                             std::span<const Bits> values);

// H, if the statement is "H implies C"; otherwise no term.
Term hypotheses_of(const Formula& formula);

}  // namespace winproof

// Prints a formula for a mathematician, from its terms alone.
#pragma once

#include <span>
#include <string>

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// Several lines. `example` has a value for each variable, or is empty.
std::string statement_text(const Ruleset& ruleset, const Formula& formula,
                           std::span<const Bits> example = {});

// A set of cells, a truth value or a number.
std::string value_text(const Ruleset& ruleset, const Bits& value);

}  // namespace winproof

// Prints a formula for a mathematician, from its terms alone.
#pragma once

#include <span>
#include <string>

#include "kernel/theorem.hpp"
#include "rules/ruleset.hpp"

namespace winproof {

// Several lines. `example` has a value for each variable, or is empty.
std::string statement_text(const Ruleset& ruleset, const Formula& formula,
                           std::span<const Bits> example = {});

// A set of cells, a truth value or a number.
std::string value_text(const Ruleset& ruleset, const Bits& value);

}  // namespace winproof

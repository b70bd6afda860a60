// Terms that are built from the basic operators, for the kernel's own games and for rules files.
#pragma once

#include "trusted/kernel/core/term.hpp"

namespace winproof {

// The least width that holds `value`.
std::size_t bits_for(std::uint64_t value);
Term zero_extend(Term term, std::size_t width);
// The first part gives the lowest bits. There must be one at least.
Term join_bits(std::span<const Term> parts);
// entries[index], or `otherwise` past their end.
Term look_up(Term index, std::span<const Term> entries, Term otherwise);

}  // namespace winproof

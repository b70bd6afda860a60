// Reads and writes integer expressions over heaps, in Python's syntax.
#pragma once

#include <string>
#include <string_view>

#include "trusted/kernel/heaps/whole_number.hpp"

namespace winproof {

// Over h1 to h<heap_count>. Throws BadInput with the column and the cause.
Expression parse_expression(std::string_view text, std::size_t heap_count);

// Valid Python for the same tree.
std::string expression_text(const Expression& expression);

}  // namespace winproof

// Python's integers as terms. Every result is wide enough for all its values, so nothing wraps.
#pragma once

#include "trusted/games/heaps/expression.hpp"
#include "trusted/kernel/core/term.hpp"

namespace winproof {

struct WholeNumber {
  Term bits;
  bool is_signed = false;  // in two's complement; otherwise it is never negative
};

Term same_number(WholeNumber a, WholeNumber b);

struct ExpressionTerms {
  WholeNumber value;
  Term defined;  // false where Python would raise an error, such as division by zero
};

// Throws BadInput for a part that is constant and undefined.
ExpressionTerms expression_terms(const Expression& expression, Terms& terms,
                                 std::span<const Term> heaps);

}  // namespace winproof

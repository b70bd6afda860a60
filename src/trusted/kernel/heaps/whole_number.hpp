// Python's integers as terms. Every result is wide enough for all its values, so nothing wraps.
#pragma once

#include <string>
#include <vector>

#include "trusted/kernel/core/term.hpp"

namespace winproof {

struct Expression {
  enum class Kind : std::uint8_t {
    Number,       // `word` is its decimal digits
    Heap,         // number `heap`, from 0
    Prefix,       // `word` is - + ~ or not
    Infix,        // `word` is an arithmetic or bitwise sign, and or or
    Comparison,   // a chain, with one of `signs` between each two arguments
    Membership,   // `word` is in or not in; the arguments are the item and then the list
    Conditional,  // the arguments are in written order: a if test else b
    Call,         // `word` is min, max or abs
    Index,        // the arguments are the list and then the index
  };
  Kind kind = Kind::Number;
  std::string word = {};
  std::vector<Expression> args = {};
  std::vector<std::string> signs = {};
  std::size_t heap = 0;
  std::size_t depth = 0;
  bool constant = true;  // it names no heap
};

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

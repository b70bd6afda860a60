// Integer expressions over heaps, in Python's syntax.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trusted/kernel/core/bits.hpp"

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

// Over h1 to h<heap_count>. Throws BadInput with the column and the cause.
Expression parse_expression(std::string_view text, std::size_t heap_count);

// Valid Python for the same tree.
std::string expression_text(const Expression& expression);

}  // namespace winproof

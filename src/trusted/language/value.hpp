// What an expression of the rules language stands for, once its loops and definitions are expanded.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "trusted/kernel/core/term_tools.hpp"

namespace winproof {

// Known when the file is read: a size, an index or a literal.
using Integer = std::int64_t;

// An unsigned number that, unlike a bit-vector, widens to fit wherever it is used.
struct Natural {
  Term term;
  bool operator==(const Natural&) const = default;
};

using Value = std::variant<Integer, Term, Natural, std::string>;

// An expression gives any number of values, which are spliced into the call around it. That is how
// a position passes as its fields, and a loop as its results.
using Values = std::vector<Value>;

// A mistake in an expression. The reader adds the file and line.
struct BadExpression : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Integer as_integer(const Value& value);
// An integer from 0 up to but not including `bound`.
std::size_t as_index(const Value& value, std::size_t bound);
std::size_t as_width(const Value& value);
// A bit-vector must have this width already; an integer or natural must fit in it.
Term as_term(Terms& terms, const Value& value, std::size_t width);
// In its own width, or for an integer the least that holds it.
Term as_term(Terms& terms, const Value& value);
// One term for each value, with the widths of `like`.
std::vector<Term> as_terms(Terms& terms, const Values& values, std::span<const Term> like);

// Whether the value is the Boolean constant `truth`.
bool is_constant(const Value& value, bool truth);
void expect_count(const Values& values, std::size_t count);

}  // namespace winproof

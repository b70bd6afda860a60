#include "trusted/language/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

std::string sort_text(std::size_t width) {
  return width == 1 ? "a Boolean" : fmt::format("a bit-vector of width {}", width);
}

}  // namespace

Integer as_integer(const Value& value) {
  if (const auto* integer = std::get_if<Integer>(&value)) return *integer;
  throw BadExpression("expected an integer that is known when the file is read");
}

std::size_t as_index(const Value& value, std::size_t bound) {
  const Integer index = as_integer(value);
  if (index < 0 || static_cast<std::uint64_t>(index) >= bound) {
    throw BadExpression(
        fmt::format("{} is out of range: it must be from 0 to below {}", index, bound));
  }
  return static_cast<std::size_t>(index);
}

std::size_t as_width(const Value& value) {
  const Integer width = as_integer(value);
  if (width < 1) throw BadExpression("a width must be at least 1");
  limits::width.check(static_cast<std::uint64_t>(width));
  return static_cast<std::size_t>(width);
}

Term as_term(Terms& terms, const Value& value) {
  if (const auto* term = std::get_if<Term>(&value)) return *term;
  if (const auto* natural = std::get_if<Natural>(&value)) return natural->term;
  if (std::holds_alternative<std::string>(value))
    throw BadExpression("expected a term, not a text");
  const Integer integer = as_integer(value);
  if (integer < 0) throw BadExpression(fmt::format("{} is negative, so no bit-vector", integer));
  return terms.number(bits_for(static_cast<Word>(integer)), static_cast<Word>(integer));
}

Term as_term(Terms& terms, const Value& value, std::size_t width) {
  const Term term = as_term(terms, value);
  if (term->width == width) return term;
  if (std::holds_alternative<Term>(value)) {
    throw BadExpression(
        fmt::format("expected {}, not {}", sort_text(width), sort_text(term->width)));
  }
  if (term->width > width) {
    throw BadExpression(
        fmt::format("a number of {} bits does not fit {}", term->width, sort_text(width)));
  }
  return zero_extend(term, width);
}

std::vector<Term> as_terms(Terms& terms, const Values& values, std::span<const Term> like) {
  expect_count(values, like.size());
  std::vector<Term> result;
  result.reserve(like.size());
  for (std::size_t i = 0; i < like.size(); ++i) {
    result.push_back(as_term(terms, values[i], like[i]->width));
  }
  return result;
}

bool is_constant(const Value& value, bool truth) {
  const auto* term = std::get_if<Term>(&value);
  return term != nullptr && (*term)->op == Op::Constant && (*term)->width == 1 &&
         (*term)->value[0] == truth;
}

void expect_count(const Values& values, std::size_t count) {
  if (values.size() != count) {
    throw BadExpression(fmt::format("expected {} value{}, but found {}", count,
                                    count == 1 ? "" : "s", values.size()));
  }
}

}  // namespace winproof

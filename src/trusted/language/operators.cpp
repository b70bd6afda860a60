#include "trusted/language/operators.hpp"

#include <algorithm>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit text_length{"bytes in a computed text", 1U << 16U};

void expect_at_least(const Values& values, std::size_t count) {
  if (values.size() < count) expect_count(values, count);
}

template <typename Kind>
bool all_are(const Values& values) {
  return std::ranges::all_of(values,
                             [](const Value& v) { return std::holds_alternative<Kind>(v); });
}

// Terms of one width: that of the bit-vectors among the values, or else of the widest number.
std::vector<Term> unify(Terms& terms, const Values& values) {
  std::size_t width = 1;
  for (const Value& value : values) {
    const std::size_t own = as_term(terms, value)->width;
    width = std::holds_alternative<Term>(value) ? own : std::max(width, own);
    if (std::holds_alternative<Term>(value)) break;
  }
  std::vector<Term> unified;
  for (const Value& value : values) unified.push_back(as_term(terms, value, width));
  return unified;
}

// Every value as a natural number, whatever its width.
Values naturals(Terms& terms, const Values& values) {
  Values numbers;
  for (const Value& value : values) numbers.emplace_back(Natural{as_term(terms, value)});
  return numbers;
}

// `and` stops at false, `or` at true. Constants fold, so that tests on integers can steer a loop.
template <bool Stop>
Value connective(Terms& terms, const Values& values) {
  std::vector<Term> open;
  for (const Value& value : values) {
    if (is_constant(value, Stop)) return value;
    if (!is_constant(value, !Stop)) open.push_back(as_term(terms, value, 1));
  }
  return Stop ? terms.any(open) : terms.all(open);
}

Value negation(Terms& terms, const Values& values) {
  expect_count(values, 1);
  const Term term = as_term(terms, values[0], 1);
  return term->op == Op::Constant ? terms.boolean(!term->value[0]) : ~term;
}

Value parity(Terms& terms, const Values& values) {
  Term total = terms.boolean(false);
  for (const Value& value : values) {
    const Term term = as_term(terms, value, 1);
    if (is_constant(term, false)) continue;
    total = is_constant(total, false) ? term : total ^ term;
  }
  return total;
}

Value implication(Terms& terms, const Values& values) {
  expect_at_least(values, 2);
  const Value premise = connective<false>(terms, {values.begin(), values.end() - 1});
  return connective<true>(terms, {negation(terms, {premise}), values.back()});
}

Value equality(Terms& terms, const Values& values) {
  expect_at_least(values, 2);
  Values links;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Values pair{values[i - 1], values[i]};
    if (all_are<Integer>(pair) || all_are<std::string>(pair)) {
      links.emplace_back(terms.boolean(pair[0] == pair[1]));
    } else {
      const std::vector<Term> sides = unify(terms, pair);
      links.emplace_back(equal(sides[0], sides[1]));
    }
  }
  return connective<false>(terms, links);
}

Value distinct(Terms& terms, const Values& values) {
  Limit{"arguments of distinct", 1000}.check(values.size());
  Values differences;
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      differences.push_back(negation(terms, {equality(terms, {values[j], values[i]})}));
    }
  }
  return connective<false>(terms, differences);
}

// Arithmetic wraps at the width, so the width must be the user's choice, not a guess of ours.
std::vector<Term> bit_vectors(Terms& terms, const Values& values) {
  if (std::ranges::none_of(values,
                           [](const Value& v) { return std::holds_alternative<Term>(v); })) {
    throw BadExpression("one argument must be a bit-vector, to give the width");
  }
  return unify(terms, values);
}

template <Op Which>
Value chain(Terms& terms, const Values& values) {
  const std::vector<Term> parts = bit_vectors(terms, values);
  Term total = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) total = operation(Which, {total, parts[i]});
  return total;
}

Term only_bit_vector(Terms& terms, const Values& values) {
  expect_count(values, 1);
  return bit_vectors(terms, values)[0];
}

template <Op Which>
Value shift(Terms& terms, const Values& values) {
  expect_count(values, 2);
  return operation(Which, {only_bit_vector(terms, {values[0]}), as_term(terms, values[1])});
}

// a < b, with the sides swapped or the answer negated to give the other three comparisons.
template <bool Swap, bool Negate>
Value compare(Terms& terms, const Values& values) {
  expect_at_least(values, 2);
  Values links;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Values pair{values[Swap ? i : i - 1], values[Swap ? i - 1 : i]};
    Value link = terms.boolean(all_are<Integer>(pair) && as_integer(pair[0]) < as_integer(pair[1]));
    if (!all_are<Integer>(pair)) {
      const std::vector<Term> sides = unify(terms, naturals(terms, pair));
      link = less(sides[0], sides[1]);
    }
    links.push_back(Negate ? negation(terms, {link}) : link);
  }
  return connective<false>(terms, links);
}

// Sums and products widen, so they never wrap. The tree is balanced to keep them narrow.
template <Op Which>
Value total(Terms& terms, const Values& values) {
  if (values.empty()) return Integer{Which == Op::Add ? 0 : 1};
  if (values.size() == 1) return all_are<Integer>(values) ? values[0] : naturals(terms, values)[0];
  const auto middle = values.begin() + std::ssize(values) / 2;
  const Values halves{total<Which>(terms, {values.begin(), middle}),
                      total<Which>(terms, {middle, values.end()})};
  if (all_are<Integer>(halves)) {
    const Integer a = as_integer(halves[0]);
    const Integer b = as_integer(halves[1]);
    Integer result = 0;
    if (Which == Op::Add ? __builtin_add_overflow(a, b, &result)
                         : __builtin_mul_overflow(a, b, &result)) {
      throw BadExpression("an integer exceeds 64 bits");
    }
    return result;
  }
  const Term a = as_term(terms, halves[0]);
  const Term b = as_term(terms, halves[1]);
  const std::size_t width =
      Which == Op::Add ? std::max(a->width, b->width) + 1 : a->width + b->width;
  return Natural{operation(Which, {zero_extend(a, width), zero_extend(b, width)})};
}

Value minus(Terms& terms, const Values& values) {
  expect_at_least(values, 1);
  Values parts;
  for (const Value& value : values) {
    const Integer sign = parts.empty() && values.size() > 1 ? 1 : -1;
    parts.push_back(total<Op::Multiply>(terms, {sign, as_integer(value)}));
  }
  return total<Op::Add>(terms, parts);
}

// Rounds down, as SMT-LIB does for a positive divisor.
template <Op Which>
Value divided(Terms& terms, const Values& values) {
  expect_count(values, 2);
  const Integer divisor = as_integer(values[1]);
  if (divisor <= 0) throw BadExpression("the divisor must be a positive integer");
  if (!all_are<Integer>(values)) {
    return Natural{operation(Which, unify(terms, naturals(terms, values)))};
  }
  const Integer rest = as_integer(values[0]) % divisor;
  if (Which == Op::Remainder) return rest < 0 ? rest + divisor : rest;
  return as_integer(values[0]) / divisor - (rest < 0 ? 1 : 0);
}

template <bool Largest>
Value extreme(Terms& terms, const Values& values) {
  expect_at_least(values, 1);
  Value best = values[0];
  for (std::size_t i = 1; i < values.size(); ++i) {
    const Term better = as_term(terms, compare<!Largest, false>(terms, {best, values[i]}));
    best = choose_value(terms, better, values[i], best);
  }
  return best;
}

Value bits(Terms& terms, const Values& values) {
  expect_at_least(values, 1);
  std::vector<Term> parts;
  for (const Value& value : values) parts.push_back(only_bit_vector(terms, {value}));
  return join_bits(parts);
}

Value bit(Terms& terms, const Values& values) {
  expect_count(values, 2);
  const Term set = only_bit_vector(terms, {values[0]});
  if (std::holds_alternative<Integer>(values[1])) {
    const std::size_t index = as_index(values[1], set->width);
    return set->op == Op::Constant ? terms.boolean(set->value[index]) : bit_of(set, index);
  }
  const Term single =
      operation(Op::ShiftLeft, {terms.number(set->width, 1), as_term(terms, values[1])});
  return ~is_zero(single & set);
}

Value count(Terms& terms, const Values& values) {
  const Term set = only_bit_vector(terms, values);
  Values members;
  for (std::size_t i = 0; i < set->width; ++i) members.emplace_back(bit_of(set, i));
  const Term sum = as_term(terms, total<Op::Add>(terms, members));
  return Natural{extract(sum, 0, std::min(sum->width, bits_for(set->width)))};
}

// The last value serves for every index past the end, unless the index is an integer.
Value nth(Terms& terms, const Values& values) {
  expect_at_least(values, 2);
  const std::size_t last = values.size() - 1;
  if (std::holds_alternative<Integer>(values[0])) return values[1 + as_index(values[0], last)];
  Value chosen = values[last];
  for (std::size_t i = last - 1; i > 0; --i) {
    const Value here = equality(terms, naturals(terms, {values[0], static_cast<Integer>(i - 1)}));
    chosen = choose_value(terms, as_term(terms, here), values[i], chosen);
  }
  return chosen;
}

Value text(Terms& /*terms*/, const Values& values) {
  std::string joined;
  for (const Value& value : values) {
    const auto* part = std::get_if<std::string>(&value);
    joined += part != nullptr ? *part : std::to_string(as_integer(value));
    text_length.check(joined.size());
  }
  return joined;
}

template <bool Complement>
Value misses(Terms& terms, const Values& values) {
  expect_count(values, 2);
  const std::vector<Term> sets = bit_vectors(terms, values);
  return is_zero(sets[0] & (Complement ? ~sets[1] : sets[1]));
}

}  // namespace

Value choose_value(Terms& terms, Term test, const Value& a, const Value& b) {
  if (test->op == Op::Constant) return test->value[0] ? a : b;
  const std::vector<Term> sides = unify(terms, {a, b});
  const Term chosen = ite(test, sides[0], sides[1]);
  if (std::holds_alternative<Term>(a) || std::holds_alternative<Term>(b)) return chosen;
  return Natural{chosen};
}

const std::map<std::string, Operator>& operators() {
  static const std::map<std::string, Operator> table{
      {"not", negation},
      {"and", connective<false>},
      {"or", connective<true>},
      {"xor", parity},
      {"=>", implication},
      {"=", equality},
      {"distinct", distinct},
      {"bvnot", [](Terms& t, const Values& v) -> Value { return ~only_bit_vector(t, v); }},
      {"bvneg",
       [](Terms& t, const Values& v) {
         return chain<Op::Subtract>(t, {0, only_bit_vector(t, v)});
       }},
      {"bvand", chain<Op::And>},
      {"bvor", chain<Op::Or>},
      {"bvxor", chain<Op::Xor>},
      {"bvadd", chain<Op::Add>},
      {"bvsub", chain<Op::Subtract>},
      {"bvmul", chain<Op::Multiply>},
      {"bvudiv", chain<Op::Divide>},
      {"bvurem", chain<Op::Remainder>},
      {"bvshl", shift<Op::ShiftLeft>},
      {"bvlshr", shift<Op::ShiftRight>},
      {"bvult", compare<false, false>},
      {"bvugt", compare<true, false>},
      {"bvule", compare<true, true>},
      {"bvuge", compare<false, true>},
      {"<", compare<false, false>},
      {">", compare<true, false>},
      {"<=", compare<true, true>},
      {">=", compare<false, true>},
      {"+", total<Op::Add>},
      {"*", total<Op::Multiply>},
      {"-", minus},
      {"div", divided<Op::Divide>},
      {"mod", divided<Op::Remainder>},
      {"min", extreme<false>},
      {"max", extreme<true>},
      {"abs",
       [](Terms& t, const Values& v) {
         expect_count(v, 1);
         return extreme<true>(t, {v[0], minus(t, v)});
       }},
      {"bits", bits},
      {"concat",
       [](Terms& t, const Values& v) {
         return bits(t, {v.rbegin(), v.rend()});
       }},
      {"bit", bit},
      {"count", count},
      {"subset", misses<true>},
      {"disjoint", misses<false>},
      {"singleton",
       [](Terms& t, const Values& v) {
         expect_count(v, 2);
         return shift<Op::ShiftLeft>(t, {t.number(as_width(v[0]), 1), v[1]});
       }},
      {"nth", nth},
      {"length", [](Terms&, const Values& v) -> Value { return std::ssize(v); }},
      {"text", text},
      {"cell-name",
       [](Terms&, const Values& v) -> Value {
         expect_count(v, 2);
         return cell_name(as_index(v[0], 1U << 16U), as_index(v[1], 1U << 16U));
       }},
  };
  return table;
}

}  // namespace winproof

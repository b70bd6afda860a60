#include "trusted/kernel/heaps/whole_number.hpp"

#include <algorithm>
#include <charconv>

#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/kernel/core/term_tools.hpp"

namespace winproof {
namespace whole {
namespace {

using Number = WholeNumber;

constexpr Limit number_width{"bits in a value of the expression; try --up-to", 4096};

Terms& store(Number a) { return *a.bits->store; }
Number literal(Terms& terms, Word value) { return {terms.number(bits_for(value), value)}; }
Term is_negative(Number a) {
  return a.is_signed ? bit_of(a.bits, a.bits->width - 1) : store(a).boolean(false);
}
Term is_true(Number a) { return a.bits->width == 1 ? a.bits : ~is_zero(a.bits); }

// The bits that `a` needs in a result that has a sign, or has none.
std::size_t room(Number a, bool sign) { return a.bits->width + (sign && !a.is_signed ? 1 : 0); }

Term widened(Number a, std::size_t width) {
  number_width.check(width);
  if (!a.is_signed || width == a.bits->width) return zero_extend(a.bits, width);
  return ite(is_negative(a), ~zero_extend(~a.bits, width), zero_extend(a.bits, width));
}

// At a width that holds both arguments, with `extra` bits more.
Number combined(Op op, Number a, Number b, std::size_t extra) {
  const bool sign = a.is_signed || b.is_signed;
  const std::size_t width = std::max(room(a, sign), room(b, sign)) + extra;
  return {operation(op, {widened(a, width), widened(b, width)}), sign};
}

Number difference(Number a, Number b) {
  Number result = combined(Op::Subtract, a, b, 1);
  result.is_signed = true;
  return result;
}

Number negative(Number a) { return difference(literal(store(a), 0), a); }
Number complement(Number a) { return {~widened(a, room(a, true)), true}; }

Term is_less(Number a, Number b) {
  return a.is_signed || b.is_signed ? is_negative(difference(a, b))
                                    : combined(Op::Less, a, b, 0).bits;
}

Number choice(Term test, Number a, Number b) {
  const bool sign = a.is_signed || b.is_signed;
  const std::size_t width = std::max(room(a, sign), room(b, sign));
  return {ite(test, widened(a, width), widened(b, width)), sign};
}

Number absolute(Number a) {
  if (!a.is_signed) return a;
  return {extract(choice(is_negative(a), negative(a), a).bits, 0, a.bits->width)};
}

Number product(Number a, Number b) {
  // The circuit has a row for each bit of the second factor, and those of a constant fold away.
  if (a.bits->op == Op::Constant) std::swap(a, b);
  const bool sign = a.is_signed || b.is_signed;
  const std::size_t width = a.bits->width + b.bits->width;
  return {operation(Op::Multiply, {widened(a, width), widened(b, width)}), sign};
}

// The quotient and the remainder. Unlike the kernel's division, it keeps the remainder as narrow as
// the divisor, which is what lets SAT reason about residues.
std::pair<Number, Number> long_division(Term a, Term divisor) {
  const Term wide = zero_extend(divisor, divisor->width + 1);
  std::vector<Term> digits(a->width);
  Term rest = a->store->number(divisor->width, 0);
  for (std::size_t i = a->width; i-- > 0;) {
    const Term doubled = operation(Op::Concat, {rest, bit_of(a, i)});
    digits[i] = ~less(doubled, wide);
    rest =
        extract(ite(digits[i], operation(Op::Subtract, {doubled, wide}), doubled), 0, rest->width);
  }
  return {{join_bits(digits)}, {rest}};
}

// Rounds down. For a < 0, ~a is not negative, a // d is ~(~a // d) and a % d is d - 1 - ~a % d.
std::pair<Number, Number> floor_division(Number a, Number b) {
  if (b.is_signed) {
    const Term flip = is_negative(b);
    const auto [quotient, rest] = floor_division(choice(flip, negative(a), a), absolute(b));
    return {quotient, choice(flip, negative(rest), rest)};
  }
  if (!a.is_signed) return long_division(a.bits, b.bits);
  const Term flip = is_negative(a);
  const auto [quotient, rest] = long_division(ite(flip, ~a.bits, a.bits), b.bits);
  return {choice(flip, complement(quotient), quotient),
          {ite(flip, operation(Op::Add, {b.bits, ~rest.bits}), rest.bits)}};
}

// The most that `amount` can be, or something past the limit on widths.
std::size_t largest_amount(Number amount) {
  if (amount.bits->width > 16) return std::size_t{1} << 16U;
  if (amount.bits->op == Op::Constant) return amount.bits->value.low_word();
  return (std::size_t{1} << amount.bits->width) - 1;
}

Number shifted_left(Number a, Number amount) {
  const Term wide = widened(a, a.bits->width + largest_amount(amount));
  return {operation(Op::ShiftLeft, {wide, amount.bits}), a.is_signed};
}

Number shifted_right(Number a, Number amount) {
  const auto shift = [&](Term bits) { return operation(Op::ShiftRight, {bits, amount.bits}); };
  return {ite(is_negative(a), ~shift(~a.bits), shift(a.bits)), a.is_signed};
}

// A constant, in as few bits as hold it.
Number folded(Number a) {
  const Bits value = evaluate(a.bits, {}, {});
  const bool sign = a.is_signed && value[value.width() - 1];
  std::size_t width = value.width();
  while (width > 1 && value[width - 1] == sign && (!sign || value[width - 2])) --width;
  return {store(a).constant(value.slice(0, width)), sign};
}

// By squaring, over the bits of the exponent.
Number power(Number base, Number exponent) {
  const Number one = literal(store(base), 1);
  const bool fixed = exponent.bits->op == Op::Constant;
  const auto tidy = [&](Number a) {
    return fixed && base.bits->op == Op::Constant ? folded(a) : a;
  };
  Number result = one;
  for (std::size_t i = exponent.bits->width; i-- > 0;) {
    if (result.bits != one.bits || result.is_signed) result = tidy(product(result, result));
    if (fixed && !exponent.bits->value[i]) continue;
    const Number factor = fixed ? base : choice(bit_of(exponent.bits, i), base, one);
    result = result.bits == one.bits && !result.is_signed ? factor : tidy(product(result, factor));
  }
  return result;
}

Term compared(const std::string& sign, Number a, Number b) {
  if (sign == "==") return same_number(a, b);
  if (sign == "!=") return ~same_number(a, b);
  if (sign == "<") return is_less(a, b);
  if (sign == ">") return is_less(b, a);
  return sign == "<=" ? ~is_less(b, a) : ~is_less(a, b);
}

class Translator {
 public:
  Translator(Terms& terms, std::span<const Term> heaps) : terms_(terms), heaps_(heaps) {}

  ExpressionTerms translate(const Expression& e) const {
    std::vector<Number> values;
    std::vector<Term> defined;
    for (const Expression& arg : e.args) {
      const ExpressionTerms part = translate(arg);
      values.push_back(part.value);
      defined.push_back(part.defined);
    }
    const Number value = apply(e, values, defined);
    if (!e.constant) return {value, terms_.all(defined)};
    if (!evaluate(terms_.all(defined), {}, {})[0]) undefined(e);
    return {folded(value), terms_.boolean(true)};
  }

 private:
  [[noreturn]] static void undefined(const Expression& e) {
    throw BadInput("the expression's " + (e.word.empty() ? "index" : "`" + e.word + "`") +
                   " has no whole value: it divides by zero, or has a negative shift or power, or "
                   "an index out of range");
  }

  // Each of these may add to `defined`, or weaken it where Python skips an argument.
  Number apply(const Expression& e, const std::vector<Number>& v,
               std::vector<Term>& defined) const {
    using Kind = Expression::Kind;
    switch (e.kind) {
      case Kind::Number: return number(e.word);
      case Kind::Heap: return {heaps_[e.heap]};
      case Kind::Prefix:
        if (e.word == "not") return {~is_true(v[0])};
        return e.word == "+" ? v[0] : e.word == "-" ? negative(v[0]) : complement(v[0]);
      case Kind::Infix: return infix(e, v[0], v[1], defined);
      case Kind::Comparison: return chain(e, v, defined);
      case Kind::Membership: return membership(e, v);
      case Kind::Conditional:
        defined = {defined[1], ite(is_true(v[1]), defined[0], defined[2])};
        return choice(is_true(v[1]), v[0], v[2]);
      case Kind::Call: return call(e.word, v);
      case Kind::Index: break;
    }
    return indexed(v, defined);
  }

  Number number(const std::string& digits) const {
    Word value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc()) {
      return literal(terms_, value);
    }
    const Number tens = product(number(digits.substr(0, digits.size() - 1)), literal(terms_, 10));
    return folded(combined(Op::Add, tens, number({digits.back()}), 1));
  }

  static Number infix(const Expression& e, Number a, Number b, std::vector<Term>& defined) {
    const std::string& sign = e.word;
    if (sign == "and" || sign == "or") {
      const Term goes_on = sign == "and" ? is_true(a) : ~is_true(a);
      defined[1] = implies(goes_on, defined[1]);
      return choice(goes_on, b, a);
    }
    if (sign == "+") return combined(Op::Add, a, b, 1);
    if (sign == "-") return difference(a, b);
    if (sign == "*") return product(a, b);
    if (sign == "&") return combined(Op::And, a, b, 0);
    if (sign == "|") return combined(Op::Or, a, b, 0);
    if (sign == "^") return combined(Op::Xor, a, b, 0);
    const bool divides = sign == "//" || sign == "%";
    defined.push_back(divides ? is_true(b) : ~is_negative(b));
    if (e.args[1].constant && !evaluate(defined.back(), {}, {})[0]) undefined(e);
    if (divides) return sign == "%" ? floor_division(a, b).second : floor_division(a, b).first;
    return sign == "**" ? power(a, b) : sign == "<<" ? shifted_left(a, b) : shifted_right(a, b);
  }

  Number chain(const Expression& e, const std::vector<Number>& v,
               std::vector<Term>& defined) const {
    Term holds = terms_.boolean(true);
    for (std::size_t i = 0; i < e.signs.size(); ++i) {
      defined[i + 1] = implies(holds, defined[i + 1]);
      holds = holds & compared(e.signs[i], v[i], v[i + 1]);
    }
    return {holds};
  }

  Number membership(const Expression& e, const std::vector<Number>& v) const {
    std::vector<Term> matches;
    for (std::size_t i = 1; i < v.size(); ++i) matches.push_back(same_number(v[0], v[i]));
    return {e.word == "in" ? terms_.any(matches) : ~terms_.any(matches)};
  }

  static Number call(const std::string& name, const std::vector<Number>& v) {
    Number result = name == "abs" ? absolute(v[0]) : v[0];
    for (std::size_t i = 1; i < v.size(); ++i) {
      result = choice(compared(name == "min" ? "<" : ">", v[i], result), v[i], result);
    }
    return result;
  }

  // A negative index counts from the end.
  Number indexed(const std::vector<Number>& v, std::vector<Term>& defined) const {
    const std::span<const Number> items(v.data(), v.size() - 1);
    const Number length = literal(terms_, items.size());
    Number index = v.back();
    if (index.is_signed)
      index = choice(is_negative(index), combined(Op::Add, index, length, 1), index);
    defined.push_back(~is_negative(index) & is_less(index, length));
    const bool sign = std::ranges::any_of(items, &Number::is_signed);
    std::size_t width = 1;
    for (const Number item : items) width = std::max(width, room(item, sign));
    std::vector<Term> entries;
    for (const Number item : items) entries.push_back(widened(item, width));
    return {look_up(index.bits, entries, entries[0]), sign};
  }

  Terms& terms_;
  std::span<const Term> heaps_;
};

}  // namespace
}  // namespace whole

Term same_number(WholeNumber a, WholeNumber b) { return whole::combined(Op::Equal, a, b, 0).bits; }

ExpressionTerms expression_terms(const Expression& expression, Terms& terms,
                                 std::span<const Term> heaps) {
  return whole::Translator(terms, heaps).translate(expression);
}

}  // namespace winproof

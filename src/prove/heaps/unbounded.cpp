#include "prove/heaps/unbounded.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sat/z3.hpp"
#include "trusted/games/heaps/expression.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/language/value.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace unbounded {
namespace {

using Names = std::vector<std::string>;

struct BeyondIntegers {};

// The value of a constant expression, if it is not negative and fits a word.
std::optional<Word> small_constant(const Expression& e) {
  if (!e.constant) return std::nullopt;
  Terms terms;
  const WholeNumber value = expression_terms(e, terms, {}).value;
  if (value.is_signed || value.bits->width > 64) return std::nullopt;
  return evaluate(value.bits, {}, {}).low_word();
}

// Writes an expression as a chain of `let`s over Int, with truth as 0 and 1.
class IntegerText {
 public:
  struct Part {
    std::string value;
    std::string defined = "true";
    std::optional<std::size_t> bits = {};  // if it is known to lie from 0 to below 2^bits
  };

  std::string around(const std::string& body) const {
    return lets_ + body + std::string(count_, ')');
  }

  Part translate(const Expression& e) {
    std::vector<Part> parts;
    std::string defined = "(and true";
    for (const Expression& arg : e.args)
      defined += " " + parts.emplace_back(translate(arg)).defined;
    Part part{"", defined + ")"};
    fill(e, parts, part);
    if (const auto value = small_constant(e))
      part = {std::to_string(*value), "true", bits_for(*value)};
    return {named(part.value), named(part.defined), part.bits};
  }

 private:
  std::string named(const std::string& text) {
    if (!text.starts_with('(')) return text;
    lets_ += fmt::format("(let ((t{} {})) ", ++count_, text);
    return fmt::format("t{}", count_);
  }

  static std::string truth(const Part& part) { return fmt::format("(distinct {} 0)", part.value); }
  static void set_truth(Part& part, const std::string& test) {
    part.value = fmt::format("(ite {} 1 0)", test);
    part.bits = 1;
  }
  static std::optional<std::size_t> wider(const Part& a, const Part& b) {
    return a.bits && b.bits ? std::optional(std::max(*a.bits, *b.bits)) : std::nullopt;
  }

  void fill(const Expression& e, const std::vector<Part>& p, Part& out) {
    using Kind = Expression::Kind;
    if (e.kind == Kind::Number) {
      out.value = e.word;
    } else if (e.kind == Kind::Heap) {
      out.value = fmt::format("h{}", e.heap + 1);
    } else if (e.kind == Kind::Prefix && e.word == "not") {
      set_truth(out, "(not " + truth(p[0]) + ")");
    } else if (e.kind == Kind::Prefix) {
      out.value = (e.word == "+"   ? "(+ 0 "
                   : e.word == "-" ? "(- "
                                   : "(- (- 1) ") +
                  p[0].value + ")";
    } else if (e.kind == Kind::Infix) {
      infix(e, p[0], p[1], out);
    } else if (e.kind == Kind::Conditional) {
      out = {fmt::format("(ite {} {} {})", truth(p[1]), p[0].value, p[2].value),
             fmt::format("(and {} (ite {} {} {}))", p[1].defined, truth(p[1]), p[0].defined,
                         p[2].defined),
             wider(p[0], p[2])};
    } else if (e.kind == Kind::Comparison) {
      chain(e, p, out);
    } else if (e.kind == Kind::Membership) {
      std::string any = "(or false";
      for (std::size_t i = 1; i < p.size(); ++i)
        any += fmt::format(" (= {} {})", p[0].value, p[i].value);
      set_truth(out, e.word == "in" ? any + ")" : "(not " + any + "))");
    } else if (e.kind == Kind::Call) {
      call(e.word, p, out);
    } else {
      indexed(p, out);
    }
  }

  void chain(const Expression& e, const std::vector<Part>& p, Part& out) {
    std::string holds = "true";
    out.defined = p[0].defined;
    for (std::size_t i = 0; i < e.signs.size(); ++i) {
      const std::string sign = e.signs[i] == "=="   ? "="
                               : e.signs[i] == "!=" ? "distinct"
                                                    : e.signs[i];
      out.defined = named(fmt::format("(and {} (=> {} {}))", out.defined, holds, p[i + 1].defined));
      holds = named(fmt::format("(and {} ({} {} {}))", holds, sign, p[i].value, p[i + 1].value));
    }
    set_truth(out, holds);
  }

  void call(const std::string& name, const std::vector<Part>& p, Part& out) {
    out.value = name == "abs" ? "(abs " + p[0].value + ")" : p[0].value;
    out.bits = p[0].bits;
    for (std::size_t i = 1; i < p.size(); ++i) {
      out.value = named(fmt::format("(ite ({0} {1} {2}) {1} {2})", name == "min" ? "<" : ">",
                                    p[i].value, out.value));
      out.bits = wider(out, p[i]);
    }
  }

  static void indexed(const std::vector<Part>& p, Part& out) {
    const std::size_t length = p.size() - 1;
    const std::string& index = p.back().value;
    out.defined = fmt::format("(and {0} (< {1} {2}) (>= {1} (- {2})))", out.defined, index, length);
    out.bits = 1;
    for (std::size_t i = 0; i < length; ++i) {
      out.value += fmt::format("(ite (or (= {0} {1}) (= {0} (- {2}))) {3} ", index, i, length - i,
                               p[i].value);
      out.bits = wider(out, p[i]);
    }
    out.value += "0" + std::string(length, ')');
  }

  static std::string power_of(const std::string& base, std::optional<Word> exponent) {
    if (!exponent || *exponent > 4096) throw BeyondIntegers{};
    std::string text = "(* 1 1";
    for (Word i = 0; i < *exponent; ++i) text += " " + base;
    return text + ")";
  }

  // Bit by bit, where the result is known to have few.
  static void bitwise(const std::string& sign, const Part& a, const Part& b, Part& out) {
    out.bits = wider(a, b);
    if (sign == "&" && !out.bits) out.bits = a.bits ? a.bits : b.bits;
    if (!out.bits || *out.bits > 12) throw BeyondIntegers{};
    out.value = "(+ 0";
    for (Word weight = 1; weight >> *out.bits == 0; weight *= 2) {
      out.value +=
          fmt::format(" (ite ({0} (= (mod (div {1} {3}) 2) 1) (= (mod (div {2} {3}) 2) 1)) {3} 0)",
                      sign == "&"   ? "and"
                      : sign == "|" ? "or"
                                    : "xor",
                      a.value, b.value, weight);
    }
    out.value += ")";
  }

  // SMT-LIB rounds down only for a positive divisor.
  static void division(const Expression& e, const Part& a, const Part& b, Part& out) {
    const char* name = e.word == "%" ? "mod" : "div";
    out.value = fmt::format("({} {} {})", name, a.value, b.value);
    if (const std::optional<Word> divisor = small_constant(e.args[1])) {
      if (e.word == "%") out.bits = bits_for(*divisor - 1);
      return;
    }
    const std::string flipped = fmt::format("({} (- {}) (- {}))", name, a.value, b.value);
    out.value = fmt::format("(ite (> {} 0) {} {})", b.value, out.value,
                            e.word == "%" ? "(- " + flipped + ")" : flipped);
    out.defined = fmt::format("(and {} {})", out.defined, truth(b));
  }

  static void infix(const Expression& e, const Part& a, const Part& b, Part& out) {
    const std::string& sign = e.word;
    if (sign == "and" || sign == "or") {
      const std::string goes_on = sign == "and" ? truth(a) : "(not " + truth(a) + ")";
      out = {fmt::format("(ite {} {} {})", goes_on, b.value, a.value),
             fmt::format("(and {} (=> {} {}))", a.defined, goes_on, b.defined), wider(a, b)};
    } else if (sign == "+" || sign == "-" || sign == "*") {
      out.value = fmt::format("({} {} {})", sign, a.value, b.value);
    } else if (sign == "//" || sign == "%") {
      division(e, a, b, out);
    } else if (sign == "**") {
      out.value = power_of(a.value, small_constant(e.args[1]));
    } else if (sign == "<<" || sign == ">>") {
      out.value = fmt::format("({} {} {})", sign == "<<" ? "*" : "div", a.value,
                              power_of("2", small_constant(e.args[1])));
    } else {
      bitwise(sign, a, b, out);
    }
  }

  std::string lets_;
  std::size_t count_ = 0;
};

// The defining conditions of P-positions, or of nim values with the spare value n.
class Conditions {
 public:
  Conditions(const HeapRules& rules, const ClosedForm& form) : rules_(rules), form_(form) {
    while (heaps_.size() < form.heap_count) heaps_.push_back(fmt::format("h{}", heaps_.size() + 1));
  }

  const Names& heaps() const { return heaps_; }

  // Satisfiable just where the form breaks a condition.
  std::string violation() const {
    IntegerText text;
    const IntegerText::Part whole = text.translate(form_.expression);
    const std::string parameters = fmt::format("(({} Int))", fmt::join(heaps_, " Int) ("));
    std::string commands =
        fmt::format("(define-fun value {0} Int {1})\n(define-fun defined {0} Bool {2})\n",
                    parameters, text.around(whole.value), text.around(whole.defined));
    for (const std::string& heap : heaps_) {
      commands += fmt::format("(declare-const {0} Int) (assert (>= {0} 0))\n", heap);
    }
    const std::string here = fmt::format("(value {})", fmt::join(heaps_, " "));
    std::string broken;
    if (form_.gives_nim_values) {
      commands += "(declare-const n Int)\n";
      broken = fmt::format("(or (< {0} 0) {1} (and (<= 0 n) (< n {0}) (not {2})))", here,
                           some_move("= " + here), some_move("= n"));
    } else {
      const std::string wins = some_move("distinct 0");
      broken =
          fmt::format("(= (distinct 0 {}) {})", here,
                      rules_.misere ? fmt::format("(or {} (not {}))", wins, some_move("")) : wins);
    }
    return commands +
           fmt::format("(assert (or (not (defined {})) {}))\n", fmt::join(heaps_, " "), broken);
  }

 private:
  // Some move passes `test`, which the value after it completes. Every move passes an empty one.
  std::string some_move(const std::string& test) const {
    constexpr Word most_listed = 64;
    std::string text = "(or false";
    for (std::size_t i = 0; i < heaps_.size(); ++i) {
      for (const HeapRules::Take& take : rules_.takes) {
        if (take.most - take.least < most_listed) {
          for (Word more = 0; more <= take.most - take.least; ++more) {
            text += " " + one_move(i, take, std::to_string(take.least + more), test);
          }
          continue;
        }
        const std::string cap = rules_.is_nim() ? "true" : fmt::format("(<= k {})", take.most);
        text += fmt::format(" (exists ((k Int)) (and (>= k {}) {} {}))", take.least, cap,
                            one_move(i, take, "k", test));
      }
    }
    return text + ")";
  }

  std::string one_move(std::size_t heap, const HeapRules::Take& take, const std::string& count,
                       const std::string& test) const {
    Names after = heaps_;
    after[heap] = fmt::format("(- {} {})", heaps_[heap], count);
    const char* leaves = !take.leave_one ? "=" : take.leave_none ? ">=" : ">";
    const std::string passes =
        test.empty() ? "true" : fmt::format("({} (value {}))", test, fmt::join(after, " "));
    return fmt::format("(and ({} {} 0) {})", leaves, after[heap], passes);
  }

  const HeapRules& rules_;
  const ClosedForm& form_;
  Names heaps_;
};

// Decimal digit by digit, so that there is no largest number. Fixes the term at that value.
std::string least_integer(Z3Session& z3, const std::string& declarations, const std::string& term) {
  const auto reaches = [&](const std::string& bound) {
    return z3.satisfiable_with(fmt::format("{}(assert (<= {} {}))", declarations, term, bound));
  };
  std::string digits = "9";
  while (!reaches(digits)) digits += '9';
  for (char& digit : digits) {
    char low = &digit == digits.data() && digits.size() > 1 ? '1' : '0';
    for (char high = '9'; low < high;) {
      digit = static_cast<char>((low + high) / 2);
      reaches(digits) ? high = digit : low = static_cast<char>(digit + 1);
    }
    digit = low;
  }
  z3.add(fmt::format("{}(assert (= {} {}))", declarations, term, digits));
  return digits;
}

}  // namespace
}  // namespace unbounded

std::optional<UnboundedVerdict> judge_unbounded(const HeapRules& rules, const ClosedForm& form,
                                                const Budget& budget) {
  const unbounded::Conditions conditions(rules, form);
  try {
    Z3Session z3(budget, 8000);
    z3.add(conditions.violation());
    UnboundedVerdict verdict;
    if (!z3.satisfiable_with("")) return verdict;
    std::string declarations;
    for (const std::string& heap : conditions.heaps())
      declarations += "(declare-const " + heap + " Int)";
    unbounded::least_integer(z3, declarations,
                             fmt::format("(+ 0 {})", fmt::join(conditions.heaps(), " ")));
    for (const std::string& heap : conditions.heaps()) {
      verdict.counterexample.push_back(unbounded::least_integer(z3, declarations, heap));
    }
    return verdict;
  } catch (const unbounded::BeyondIntegers&) {
    return std::nullopt;
  } catch (const LimitReached&) {
    budget.poll();
    return std::nullopt;
  }
}

}  // namespace winproof

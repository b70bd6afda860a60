#include "trusted/check/term_shapes.hpp"

#include <algorithm>

namespace winproof {

bool matches(Term pattern, Term term, TermMap<Term>& image) {
  std::vector<std::pair<Term, Term>> pairs{{pattern, term}};
  while (!pairs.empty()) {
    const auto [p, t] = pairs.back();
    pairs.pop_back();
    const auto [entry, fresh] = image.emplace(p, t);
    if (entry->second != t || p->width != t->width) return false;
    if (!fresh || p->op == Op::Variable) continue;
    if (p->op != t->op || p->index != t->index || p->value != t->value || p->graph != t->graph) {
      return false;
    }
    for (std::size_t i = 0; i < p->args.size(); ++i) pairs.emplace_back(p->args[i], t->args[i]);
  }
  return true;
}

std::optional<Word> small_value(const Bits& value) {
  return value == Bits::of(value.width(), value.low_word()) ? std::optional(value.low_word())
                                                            : std::nullopt;
}

TermShapes::TermShapes(Term root) {
  for (const Term part : subterms(root)) learn(part);
}

bool TermShapes::equals(Term term, Word number) {
  return is_constant(term) && small_value(value(term)) == number;
}

void TermShapes::learn(Term term) {
  Facts facts{.constant = !term->is_free() && !term->is_atom(), .largest = {}, .unpadded = term};
  for (const Term arg : term->args) {
    ++facts_.at(arg).uses;
    facts.constant = facts.constant && is_constant(arg);
  }
  const auto largest = [&](std::size_t i) { return facts_.at(term->args[i]).largest; };
  const auto fits = [&](Word number) { return term->width >= 64 || number >> term->width == 0; };
  if (term->width <= 64) facts.largest = ~Word{0} >> (64 - term->width);

  const bool padded = term->op == Op::Concat && equals(term->args[0], 0);
  const bool trimmed =
      term->op == Op::Extract && term->index == 0 && largest(0) && fits(*largest(0));
  if (term->op == Op::Constant) {
    facts.largest = small_value(term->value);
  } else if (padded || trimmed) {
    facts.largest = facts_.at(term->args.back()).largest;
    facts.unpadded = unpadded(term->args.back());
  } else if ((term->op == Op::Add || term->op == Op::Multiply) && largest(0) && largest(1)) {
    Word most = 0;
    const bool overflows = term->op == Op::Add
                               ? __builtin_add_overflow(*largest(0), *largest(1), &most)
                               : __builtin_mul_overflow(*largest(0), *largest(1), &most);
    facts.exact = !overflows && fits(most);
    if (facts.exact) facts.largest = most;
  }
  facts_.emplace(term, facts);
}

std::vector<Term> TermShapes::addends(Term sum) const {
  std::vector<Term> found;
  for (std::vector<Term> open{sum->args[1], sum->args[0]}; !open.empty();) {
    const Term padded = open.back();
    const Term part = unpadded(padded);
    open.pop_back();
    // A shared part stays whole, or the list could double at each level.
    if (part->op == Op::Add && is_exact(part) && uses(part) == 1 && uses(padded) == 1 &&
        found.size() + open.size() < 1U << 16U) {
      open.insert(open.end(), {part->args[1], part->args[0]});
    } else {
      found.push_back(part);
    }
  }
  return found;
}

TermShapes::Pieces TermShapes::pieces(Term concatenation) {
  Pieces found{Bits(concatenation->width), {}};
  std::size_t offset = 0;
  for (std::vector<Term> open = concatenation->args; !open.empty();) {
    const Term part = open.back();
    open.pop_back();
    if (is_constant(part)) {
      const Bits bits = value(part);
      for (std::size_t i = 0; i < bits.width(); ++i) found.constant.set(offset + i, bits[i]);
    } else if (part->op == Op::Concat && can_walk()) {
      open.insert(open.end(), part->args.begin(), part->args.end());
      continue;
    } else {
      found.others.emplace_back(offset, part);
    }
    offset += part->width;
  }
  return found;
}

std::optional<TermShapes::Table> TermShapes::table(Term term) {
  Table found;
  for (; !is_constant(term); term = unpadded(term->args[2])) {
    if (term->op != Op::Ite || term->args[0]->op != Op::Equal || !can_walk()) return std::nullopt;
    const Term key = unpadded(term->args[0]->args[0]);
    const Term entry = term->args[0]->args[1];
    if (!is_constant(entry) || !is_constant(term->args[1])) return std::nullopt;
    if (found.key && found.key != key) return std::nullopt;
    found.key = key;
    found.entries.emplace_back(value(entry), value(term->args[1]));
  }
  found.otherwise = value(term);
  return found.entries.size() > 1 ? std::optional(std::move(found)) : std::nullopt;
}

}  // namespace winproof

#include "search/compiled/simplify.hpp"

#include <algorithm>
#include <bit>

#include "trusted/kernel/core/blast.hpp"

namespace winproof::compiled {
namespace {

bool is_constant(Term term) { return term->op == Op::Constant; }

std::size_t ones_in(const Bits& value) {
  std::size_t ones = 0;
  for (const Word word : value.words()) ones += static_cast<std::size_t>(std::popcount(word));
  return ones;
}

Term negation(Term term) { return term->op == Op::Not ? term->args[0] : ~term; }

// For And, `absorbing` is 0, and for Or it is 1.
Term folded_connective(Term term, bool absorbing) {
  const Term a = term->args[0];
  const Term b = term->args[1];
  if (a == b || is_all(a, absorbing) || is_all(b, !absorbing)) return a;
  return is_all(b, absorbing) || is_all(a, !absorbing) ? b : term;
}

// Rules test a cell by (S & 1 << m) = 0. With a constant for m that is one bit of S.
Term folded_equality(Term term) {
  const Term masked = term->args[0];
  if (masked == term->args[1]) return term->store->boolean(true);
  if (masked->width == 1 && is_constant(term->args[1])) {
    return term->args[1]->value[0] ? masked : negation(masked);
  }
  if (masked->op != Op::And || !is_all(term->args[1], false)) return term;
  for (std::size_t side = 0; side < 2; ++side) {
    const Term mask = masked->args[side];
    if (!is_constant(mask) || ones_in(mask->value) != 1) continue;
    std::size_t bit = 0;
    while (!mask->value[bit]) ++bit;
    return ~bit_of(masked->args[1 - side], bit);
  }
  return term;
}

Term folded(Term term) {
  const std::vector<Term>& args = term->args;
  if (args.empty() || term->op == Op::Win) return term;
  if (std::ranges::all_of(args, is_constant)) return term->store->constant(evaluate(term, {}, {}));
  switch (term->op) {
    case Op::Not: return negation(args[0]);
    case Op::And: return folded_connective(term, false);
    case Op::Or: return folded_connective(term, true);
    case Op::Xor:
    case Op::Add: return is_all(args[0], false) ? args[1] : is_all(args[1], false) ? args[0] : term;
    case Op::Subtract:
    case Op::ShiftLeft:
    case Op::ShiftRight: return is_all(args[1], false) ? args[0] : term;
    case Op::Equal: return folded_equality(term);
    case Op::Less: return args[0] == args[1] ? term->store->boolean(false) : term;
    case Op::Ite:
      if (is_constant(args[0])) return args[args[0]->value[0] ? 1 : 2];
      return args[1] == args[2] ? args[1] : term;
    case Op::Extract: return term->width == args[0]->width ? args[0] : term;
    default: return term;
  }
}

}  // namespace

bool is_all(Term term, bool bit) {
  return is_constant(term) && ones_in(term->value) == (bit ? term->width : 0);
}

Term Simplifier::operator()(Term term) {
  for (const Term part : subterms({&term, 1}, seen_)) {
    TermNode node = *part;
    for (Term& arg : node.args) arg = image_.at(arg);
    if (node.graph != nullptr) node.graph = into_.graph(*node.graph);
    image_.emplace(part, folded(into_.make(std::move(node))));
  }
  return image_.at(term);
}

std::vector<Term> Simplifier::operator()(std::span<const Term> terms) {
  std::vector<Term> images;
  images.reserve(terms.size());
  for (const Term term : terms) images.push_back((*this)(term));
  return images;
}

}  // namespace winproof::compiled

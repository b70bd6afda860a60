#include "prove/win_clauses.hpp"

#include <algorithm>

#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

using Clauses = std::vector<WinClause>;

constexpr Limit clause_count{"clauses over Win", 256};
constexpr Limit connectives{"connectives over Win", 2000};

Term negated(Term term) { return term->op == Op::Not ? term->args[0] : ~term; }

template <typename Item>
bool has(const std::vector<Item>& items, const Item& item) {
  return std::ranges::find(items, item) != items.end();
}

Clauses both(Clauses left, const Clauses& right) {
  left.insert(left.end(), right.begin(), right.end());
  clause_count.check(left.size());
  return left;
}

// Clauses that are true in any case are left out.
Clauses either(const Clauses& left, const Clauses& right) {
  Clauses all;
  for (const WinClause& a : left) {
    for (const WinClause& b : right) {
      WinClause joined = a;
      bool trivial = false;
      for (const Term condition : b.conditions) {
        trivial = trivial || has(a.conditions, negated(condition));
        if (!has(a.conditions, condition)) joined.conditions.push_back(condition);
      }
      for (const WinLiteral& literal : b.literals) {
        trivial = trivial || has(a.literals, {literal.atom, !literal.positive});
        if (!has(a.literals, literal)) joined.literals.push_back(literal);
      }
      if (!trivial) all.push_back(std::move(joined));
      clause_count.check(all.size());
    }
  }
  return all;
}

class Normaliser {
 public:
  explicit Normaliser(Term statement) {
    for (const Term part : subterms(statement)) {
      if (part->op == Op::Win || has_win_below(part)) with_win_.insert(part);
    }
  }

  // Of the term, or of its negation.
  Clauses clauses(Term term, bool positive) {
    connectives.check(++visits_);
    if (!with_win_.contains(term)) return {{{positive ? negated(term) : term}, {}}};
    const std::vector<Term>& args = term->args;
    if (term->op == Op::Win && !has_win_below(term)) return {{{}, {{term, positive}}}};
    const bool boolean = std::ranges::all_of(args, [](Term arg) { return arg->width == 1; });
    switch (boolean ? term->op : Op::Win) {
      case Op::Not: return clauses(args[0], !positive);
      case Op::And:
      case Op::Or: {
        const Clauses left = clauses(args[0], positive);
        const Clauses right = clauses(args[1], positive);
        return (term->op == Op::And) == positive ? both(left, right) : either(left, right);
      }
      case Op::Equal: return choice(args[0], {args[1], positive}, {args[1], !positive});
      case Op::Xor: return choice(args[0], {args[1], !positive}, {args[1], positive});
      case Op::Ite: return choice(args[0], {args[1], positive}, {args[2], positive});
      default: throw LimitReached("Win is inside another term");
    }
  }

 private:
  using Signed = std::pair<Term, bool>;

  bool has_win_below(Term term) const {
    return std::ranges::any_of(term->args, [this](Term arg) { return with_win_.contains(arg); });
  }

  Clauses choice(Term test, const Signed& then, const Signed& otherwise) {
    const auto branch = [&](bool truth, const Signed& part) {
      const Clauses unless = clauses(test, !truth);
      return either(unless, clauses(part.first, part.second));
    };
    const Clauses first = branch(true, then);
    return both(first, branch(false, otherwise));
  }

  TermSet with_win_;
  std::size_t visits_ = 0;
};

}  // namespace

std::optional<std::vector<WinClause>> win_clauses(Term statement) {
  try {
    return Normaliser(statement).clauses(statement, true);
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

bool follows(Term fact, const WinClause& clause, std::span<const WinClause> clauses) {
  const Term denial = negated(fact);
  return std::ranges::any_of(clauses, [&](const WinClause& other) {
    return other.literals.empty() && std::ranges::all_of(other.conditions, [&](Term condition) {
             return condition == denial || has(clause.conditions, condition);
           });
  });
}

}  // namespace winproof

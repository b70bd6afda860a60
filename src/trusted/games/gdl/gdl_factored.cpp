// Factored grounding never lists the instances of a rule. Take the usual frame rule,
//
//   next(cell x y p) ⇐ true(cell x y p) ∧ does(r, move a b c d) ∧ (x y) ≠ (a b) ∧ (x y) ≠ (c d).
//
// It has an instance for each fact and each move. But with the head given, the last three literals
// are a group of their own (gdl_joins.hpp) that depends on x and y alone. Its formula, "some move
// that leaves this cell alone is done", is built once a cell.
//
// A first pass finds the possible atoms, for which one match of such a group is enough. A second
// builds formulas for the atoms that the game's keywords need, from the head down.
#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "trusted/games/gdl/gdl_joins.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit grounding_steps{"steps of grounding", 1U << 30U};
constexpr Limit ground_terms{"ground GDL terms", 1U << 22U};
constexpr Limit subformulas{"subformulas of ground GDL rules", 1U << 23U};

// Formulas over atoms, as numbers above those of the terms. Equal ones have the same number.
class Formulas {
 public:
  static constexpr Id never = absent;
  static constexpr Id always = absent - 1;

  explicit Formulas(std::vector<Dependence>& dependence)
      : dependence_(dependence), first_(static_cast<Id>(dependence.size())) {}

  Id negation(Id atom) { return make(Not, atom, atom); }

  Id both(Id a, Id b) {
    if (a == never || b == always) return a;
    if (b == never || a == always) return b;
    return make(And, a, b);
  }

  Id any(std::vector<Id> ways) {
    std::erase(ways, never);
    std::ranges::sort(ways);
    return ways.empty() ? never : ways.back() == always ? always : any_sorted(ways);
  }

  // One level of a formula that is not a bare atom.
  std::vector<Instance> instances(Id formula) const {
    const Tuples::Tuple parts = nodes_[formula - first_];
    if (parts[0] == Not) return {{{}, {parts[1]}}};
    if (parts[0] == And) return {{{parts[1], parts[2]}, {}}};
    return {{{parts[1]}, {}}, {{parts[2]}, {}}};
  }

 private:
  enum Kind : Id { Not, And, Or };

  Id make(Kind kind, Id a, Id b) {
    const Id node = first_ + nodes_.add(std::array<Id, 3>{kind, a, b});
    subformulas.check(nodes_.size());
    if (node == dependence_.size()) dependence_.push_back(std::max(dependence_[a], dependence_[b]));
    return node;
  }

  // Splits at the highest bit in which the numbers differ, and not in the middle, so that long
  // lists that differ in a few members share most of their nodes.
  Id any_sorted(std::span<const Id> ways) {
    if (ways.front() == ways.back()) return ways.front();
    const Id bit = std::bit_floor(ways.front() ^ ways.back());
    const auto high = std::ranges::partition_point(ways, [&](Id way) { return (way & bit) == 0; });
    const Id low = any_sorted({ways.begin(), high});
    return make(Or, low, any_sorted({high, ways.end()}));
  }

  std::vector<Dependence>& dependence_;
  Id first_;
  Tuples nodes_;
};

// The relations that make the game, and those that must be shown to be stratified.
std::vector<Id> root_relations(const Program& program) {
  std::vector<Id> roots{Role, Init, Next, Legal, Goal, Terminal};
  for (const Rule& rule : program.rules) {
    if (recursive_negation(program, rule) != nullptr) roots.push_back(rule.head.symbol);
  }
  return roots;
}

class FactoredGrounder final : public Grounder {
 public:
  explicit FactoredGrounder(const Program& program)
      : Grounder(program, ground_terms, grounding_steps),
        joiner_(result_, matcher_, grounding_steps) {}

 private:
  using Plans = std::unordered_map<const void*, std::unique_ptr<Remainder>>;

  // The same variables have values whenever `plans` is asked for the same rule and literal.
  Remainder& plan(Plans& plans, const Literal* matched) {
    auto& rest = matched == nullptr ? plans[rule_] : plans[matched];
    if (rest) return *rest;
    std::vector<const Literal*> body;
    for (const Literal& literal : rule_->body) body.push_back(&literal);
    rest = joiner_.split(std::move(body), matched, &rule_->head);
    return *rest;
  }

  // The first pass.

  void apply_rule(const Literal* matched) override { derive_heads(plan(upward_, matched)); }

  void derive_heads(Remainder& rest) {
    if (!rest.open && is_possible(matcher_.find(rule_->head))) return;
    if (!may_hold(rest)) return;
    if (!rest.open) return derive(matcher_.instantiate(rule_->head));
    joiner_.any_match(*rest.open, [&](Id /*atom*/, Remainder& more) {
      derive_heads(more);
      return false;
    });
  }

  // Leaves the open group aside.
  bool may_hold(Remainder& rest) {
    const auto visit = [&](Id /*atom*/, Remainder& more) { return may_hold(more); };
    return std::ranges::all_of(rest.ground, [&](const Literal* each) { return may_hold(*each); }) &&
           std::ranges::all_of(rest.groups,
                               [&](Group& group) { return joiner_.any_match(group, visit); });
  }

  bool may_hold(const Literal& literal) {
    const auto& [atom, positive] = literal;
    if (atom.symbol == Distinct) return matcher_.same(atom.args[0], atom.args[1]) != positive;
    if (!positive && !is_exact(atom.symbol)) return true;
    return is_possible(matcher_.find(atom)) == positive;
  }

  // The second pass. The head is given, so no group is open.

  Id formula_of(Id atom) const {
    if (!is_possible(atom)) return Formulas::never;
    return is_exact(terms_.symbol(atom)) ? Formulas::always : atom;
  }

  Id formula_of(const Literal& literal) {
    if (is_exact(literal.atom.symbol))
      return may_hold(literal) ? Formulas::always : Formulas::never;
    const Id atom = formula_of(matcher_.find(literal.atom));
    if (literal.positive) return atom;
    return atom == Formulas::never ? Formulas::always : formulas_->negation(atom);
  }

  Id formula_of(Remainder& rest) {
    Id all = Formulas::always;
    for (const Literal* literal : rest.ground) {
      if (all != Formulas::never) all = formulas_->both(all, formula_of(*literal));
    }
    for (Group& group : rest.groups) {
      if (all != Formulas::never) all = formulas_->both(all, formula_of(group));
    }
    return all;
  }

  // ∃ v (L(v) ∧ rest(v))  =  the disjunction of a ∧ rest(v), over the possible atoms a = L(v).
  // A group mentions no bound variable outside its context, so the context's values decide it.
  Id formula_of(Group& group) {
    std::vector<Id> key{group.number};
    for (const Id variable : group.context) key.push_back(matcher_.value(variable));
    if (const Id known = contexts_.find(key); known != absent) return by_context_[known];
    std::vector<Id> ways;
    joiner_.any_match(group, [&](Id atom, Remainder& rest) {
      ways.push_back(formulas_->both(formula_of(atom), formula_of(rest)));
      return ways.back() == Formulas::always;
    });
    by_context_.push_back(formulas_->any(std::move(ways)));
    subformulas.check(contexts_.add(key));
    return by_context_.back();
  }

  std::vector<Instance> instances_of(Id atom) {
    std::vector<Id> ways;
    for (const auto* rules : {&by_head_[atom], &by_relation_[terms_.symbol(atom)]}) {
      for (const Rule* rule : *rules) {
        rule_ = rule;
        matcher_.if_matches(rule->head, atom, [&] {
          ways.push_back(formula_of(plan(downward_, nullptr)));
          return true;
        });
      }
    }
    // Some rule made the atom possible, so this is not `never`.
    const Id formula = formulas_->any(std::move(ways));
    return {formula == Formulas::always ? Instance{} : Instance{{formula}, {}}};
  }

  void finish() override {
    formulas_.emplace(result_.dependence);
    for (const Rule& rule : program_.rules) {
      const bool is_ground = rule.variable_count == 0;
      (is_ground ? by_head_[matcher_.find(rule.head)] : by_relation_[rule.head.symbol])
          .push_back(&rule);
    }
    std::vector<Id> needed;
    std::vector<bool> listed(program_.symbols.size());
    for (const Id relation : root_relations(program_)) {
      if (is_exact(relation) || listed[relation]) continue;
      listed[relation] = true;
      std::ranges::copy(result_.atoms[relation], std::back_inserter(needed));
    }
    while (!needed.empty()) {
      const Id node = needed.back();
      needed.pop_back();
      const bool is_atom = node < terms_.size();
      const bool is_given = is_atom && (terms_.symbol(node) == True || terms_.symbol(node) == Does);
      if (is_given || result_.instances.contains(node)) continue;
      auto& instances = result_.instances[node];
      instances = is_atom ? instances_of(node) : formulas_->instances(node);
      for (const Instance& instance : instances) {
        std::ranges::copy(instance.positive, std::back_inserter(needed));
        std::ranges::copy(instance.negative, std::back_inserter(needed));
      }
    }
  }

  Joiner joiner_;
  Plans upward_;
  Plans downward_;
  std::unordered_map<Id, std::vector<const Rule*>> by_head_;      // rules without variables
  std::unordered_map<Id, std::vector<const Rule*>> by_relation_;  // the others
  std::optional<Formulas> formulas_;
  Tuples contexts_;
  std::vector<Id> by_context_;
};

// Leaves out the rules that no root relation depends on, as those for `base` and `input`.
std::vector<const Rule*> relevant_rules(const Program& program) {
  const std::vector<std::vector<Id>> uses = relations_used(program);
  std::vector<bool> relevant(uses.size());
  for (std::vector<Id> stack = root_relations(program); !stack.empty();) {
    const Id relation = stack.back();
    stack.pop_back();
    if (!relevant[relation]) std::ranges::copy(uses[relation], std::back_inserter(stack));
    relevant[relation] = true;
  }
  std::vector<const Rule*> rules;
  for (const Rule& rule : program.rules) {
    if (relevant[rule.head.symbol]) rules.push_back(&rule);
  }
  return rules;
}

}  // namespace

Grounding ground_factored(const Program& program) {
  return FactoredGrounder(program).run(relevant_rules(program));
}

}  // namespace winproof::gdl

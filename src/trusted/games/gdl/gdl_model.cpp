#include "trusted/games/gdl/gdl_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "trusted/text/text.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit unrolled_literals{"literals in GDL rules, once recursion is unrolled", 1U << 23U};

// Recursion is unrolled until it must have settled, or else to about this many literals.
constexpr std::size_t literals_per_recursion = 1U << 18U;
constexpr std::size_t least_rounds = 8;

// The line of a rule that negates the relation, which is recursive through that negation.
std::size_t line_of_negation(const Program& program, Id relation) {
  for (const Rule& rule : program.rules) {
    if (program.symbols[rule.head.symbol].stratum != program.symbols[relation].stratum) continue;
    for (const auto& [atom, positive] : rule.body) {
      if (!positive && atom.symbol == relation) return rule.line;
    }
  }
  return 1;
}

}  // namespace

Model::Model(const Program& program, const Grounding& ground, Terms& terms)
    : ground_(ground),
      terms_(terms),
      no_(terms.boolean(false)),
      truth_(ground.dependence.size(), no_) {
  for (const std::vector<Id>& atoms : ground.atoms) {
    if (atoms.empty() || ground.dependence[atoms[0]] != Dependence::Nothing) continue;
    const Term yes = ~no_;
    for (const Id atom : atoms) truth_[atom] = yes;
  }
  std::vector<std::vector<Id>> uses(truth_.size());
  for (const auto& [head, instances] : ground.instances) {
    for (const Instance& instance : instances) {
      std::ranges::copy(instance.positive, std::back_inserter(uses[head]));
      std::ranges::copy(instance.negative, std::back_inserter(uses[head]));
    }
  }
  components_ = components(uses);
  std::erase_if(components_,
                [&](const auto& nodes) { return !ground.instances.contains(nodes[0]); });
  require_stratified(program);
}

// No negation within a component: then each has a least fixed point, given the earlier ones.
void Model::require_stratified(const Program& program) const {
  std::vector<const std::vector<Id>*> component_of(truth_.size());
  for (const std::vector<Id>& nodes : components_) {
    for (const Id node : nodes) component_of[node] = &nodes;
  }
  for (const auto& [head, instances] : ground_.instances) {
    for (const Instance& instance : instances) {
      for (const Id atom : instance.negative) {
        if (component_of[atom] != component_of[head]) continue;
        fail_at(program.file, line_of_negation(program, ground_.terms.symbol(atom)),
                fmt::format("unstratified rules: {} depends on its own negation",
                            in_quotes(ground_.terms.text(atom))));
      }
    }
  }
}

// Applies the rules of each node in turn. Returns what each was before.
std::vector<Term> Model::apply_rules(const std::vector<Id>& nodes) {
  std::vector<Term> before;
  for (const Id node : nodes) {
    std::vector<Term> ways;
    for (const Instance& instance : ground_.instances.at(node)) {
      std::vector<Term> conditions;
      for (const Id needed : instance.positive) conditions.push_back(truth_[needed]);
      for (const Id negated : instance.negative) conditions.push_back(~truth_[negated]);
      unrolled_literals.check(literals_ += 1 + conditions.size());
      ways.push_back(terms_.all(conditions));
    }
    before.push_back(std::exchange(truth_[node], terms_.any(ways)));
  }
  return before;
}

// The least fixed point, from all false. A round brings the subformulas up to date, parts first,
// and then the atoms. Until the fixed point is reached, each round makes another atom true, so
// there need be no more rounds than atoms. Returns whether fewer rounds may have missed it.
Term Model::define_component(std::vector<Id> nodes) {
  const auto first_atom = std::stable_partition(
      nodes.begin(), nodes.end(), [&](Id node) { return node >= ground_.terms.size(); });
  std::sort(nodes.begin(), first_atom);
  const std::span<const Id> atoms(first_atom, nodes.end());
  const std::size_t literals_before = literals_;
  std::vector<Term> before = apply_rules(nodes);
  const std::size_t affordable = literals_per_recursion / (literals_ - literals_before);
  const std::size_t rounds = std::min(atoms.size(), std::max(affordable, least_rounds));
  for (std::size_t round = 1; round < rounds; ++round) before = apply_rules(nodes);
  // Rules outside the component share its subformulas, which the last round left a step behind.
  if (!atoms.empty()) apply_rules({nodes.begin(), first_atom});
  if (rounds == atoms.size()) return no_;
  std::vector<Term> changes;
  for (std::size_t i = nodes.size() - atoms.size(); i < nodes.size(); ++i) {
    changes.push_back(before[i] ^ truth_[nodes[i]]);
  }
  return terms_.any(changes);
}

Term Model::define(Dependence level) {
  Term unsettled = no_;
  for (const std::vector<Id>& nodes : components_) {
    if (ground_.dependence[nodes[0]] != level) continue;
    if (const Term changed = define_component(nodes); changed != no_)
      unsettled = unsettled | changed;
  }
  return unsettled;
}

}  // namespace winproof::gdl

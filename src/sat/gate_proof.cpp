#include "sat/gate_proof.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "sat/sat.hpp"

namespace winproof {
namespace {

ClauseId clause_count(Gate::Kind kind) {
  switch (kind) {
    case Gate::Kind::False: return 1;
    case Gate::Kind::And: return 3;
    case Gate::Kind::Xor: return 4;
    case Gate::Kind::Input: break;
  }
  return 0;
}

}  // namespace

// The numbering is that of encode(), which the certificate format fixes.
GateProof::GateProof(const Query& query) : cnf_(encode(query).cnf) {
  Wires roots;
  for (const Term fact : query.facts) roots.push_back(wires(fact)[0]);
  for (const Term term : query.defined) roots.push_back(wires(term)[0]);
  cone_ = circuit_.cone(roots);
  variable_.resize(circuit_.gates().size());
  first_clause_ = {0, 1};
  for (const std::uint32_t gate : cone_) {
    variable_[gate] = static_cast<Literal>(first_clause_.size() - 1);
    first_clause_.push_back(first_clause_.back() + clause_count(circuit_.gates()[gate].kind));
  }
  for (std::size_t i = 0; i < cnf_.literals.size(); ++i) {
    if (cnf_.literals[i] == 0) ends_.push_back(i + 1);
  }
  values_.resize(2 * cone_.size() + 2);
}

Wires GateProof::zero_prefixes(Term term) {
  Wires prefixes{Wire::True};
  for (const Wire bit : wires(term)) prefixes.push_back(circuit_.both(prefixes.back(), !bit));
  return prefixes;
}

Literal GateProof::literal(Wire wire) const {
  const Literal variable = gate_of(wire) < variable_.size() ? variable_[gate_of(wire)] : 0;
  return is_negated(wire) ? -variable : variable;
}

std::span<const Literal> GateProof::clause_at(ClauseId id) const {
  return std::span(cnf_.literals).subspan(ends_[id - 1], ends_[id] - ends_[id - 1] - 1);
}

std::int8_t& GateProof::value(Literal literal) {
  return values_[2 * static_cast<std::size_t>(std::abs(literal)) + (literal < 0 ? 1 : 0)];
}

void GateProof::include(Support& support, Wire wire, std::size_t depth) const {
  const auto variable = static_cast<std::size_t>(std::abs(literal(wire)));
  const Gate& gate = circuit_.gates()[gate_of(wire)];
  if (depth == 0 || variable == 0 || gate.kind < Gate::Kind::And) return;
  include(support, gate.left, depth - 1);
  include(support, gate.right, depth - 1);
  for (ClauseId id = first_clause_[variable]; id < first_clause_[variable + 1]; ++id) {
    support.push_back(id);
  }
}

// Returns the clause in conflict. Passes alternate in direction, as values flow both ways.
std::optional<ClauseId> GateProof::propagate(const Support& support) {
  for (bool forward = true;; forward = !forward) {
    const std::size_t before = trail_.size();
    for (std::size_t i = 0; i < support.size(); ++i) {
      const ClauseId id = support[forward ? i : support.size() - 1 - i];
      std::size_t open = 0;
      Literal unit = 0;
      for (const Literal l : clause_at(id)) {
        if (value(-l) != 0) continue;
        ++open;
        unit = l;
      }
      if (open == 0) return id;
      if (open > 1 || value(unit) != 0) continue;
      value(unit) = 1;
      trail_.push_back({unit, id});
    }
    if (trail_.size() == before) return std::nullopt;
  }
}

void GateProof::add(std::span<const Literal> clause, ClauseId conflict) {
  std::vector<ClauseId> hints;
  const auto use = [&](ClauseId id) {
    hints.push_back(id);
    for (const Literal l : clause_at(id)) {
      if (value(-l) != 0) value(-l) = 2;
    }
  };
  use(conflict);
  for (std::size_t i = trail_.size(); i-- > 0;) {
    if (value(trail_[i].literal) == 2 && trail_[i].reason != 0) use(trail_[i].reason);
  }
  lemmas_.hints.insert(lemmas_.hints.end(), hints.rbegin(), hints.rend());
  lemmas_.hints.push_back(0);
  for (std::vector<Literal>* literals : {&lemmas_.literals, &cnf_.literals}) {
    literals->insert(literals->end(), clause.begin(), clause.end());
    literals->push_back(0);
  }
  ends_.push_back(cnf_.literals.size());
  ++cnf_.clauses;
}

GateProof::Support GateProof::derive(const Wires& clause, Support support, Wire split) {
  std::vector<Literal> literals;
  for (const Wire wire : clause) {
    const Literal l = literal(wire);
    if (wire == Wire::True || l == 0 || std::ranges::count(literals, -l) > 0) return {};
    if (wire != Wire::False && std::ranges::count(literals, l) == 0) literals.push_back(l);
  }
  for (const Literal l : literals) {
    value(-l) = 1;
    trail_.push_back({-l, 0});
  }
  const std::optional<ClauseId> conflict = propagate(support);
  if (conflict) add(literals, *conflict);
  for (const Assigned& assigned : trail_) value(assigned.literal) = 0;
  trail_.clear();
  if (conflict) return {static_cast<ClauseId>(cnf_.clauses)};
  if (split == Wire::False) return {};
  Wires one_case = clause;
  one_case.push_back(split);
  for (const ClauseId id : derive(one_case, support)) support.push_back(id);
  return derive(clause, std::move(support));
}

void GateProof::merge_congruent_gates() {
  struct Twin {
    Wire wire = Wire::False;  // the earliest that is equal to the gate
    Support proof;
  };
  std::vector<Twin> twins(variable_.size());
  const auto twin_of = [&](Wire wire) {
    return is_negated(wire) ? !twins[gate_of(wire)].wire : twins[gate_of(wire)].wire;
  };
  std::map<std::tuple<Gate::Kind, Wire, Wire>, Wire> seen;
  for (const std::uint32_t number : cone_) {
    const Gate gate = circuit_.gates()[number];
    const Wire own{2 * number};
    twins[number].wire = own;
    if (gate.kind < Gate::Kind::And) continue;
    const auto [a, b] = std::minmax({twin_of(gate.left), twin_of(gate.right)});
    const bool folds = gate_of(a) == 0 || gate_of(a) == gate_of(b);
    const Wire twin = !folds ? seen.try_emplace({gate.kind, a, b}, own).first->second
                      : gate.kind == Gate::Kind::And ? circuit_.both(a, b)
                                                     : circuit_.differ(a, b);
    if (twin == own) continue;
    Support support;
    for (const Wire wire : {own, twin}) {
      include(support, wire, 1);
      const Gate& parent = circuit_.gates()[gate_of(wire)];
      for (const Wire operand : {parent.left, parent.right}) {
        const Support& proof = twins[gate_of(operand)].proof;
        support.insert(support.end(), proof.begin(), proof.end());
      }
    }
    twins[number] = {twin, derive({!own, twin}, support, gate.left)};
    for (const ClauseId id : derive({own, !twin}, support, gate.left)) {
      twins[number].proof.push_back(id);
    }
  }
}

Refutation GateProof::finish(const Budget& budget) && {
  const auto result = solve_sat(cnf_, {}, budget);
  const auto* rest = std::get_if<Refutation>(&result);
  require(rest != nullptr, "a lemma about the rules does not hold");
  lemmas_.literals.insert(lemmas_.literals.end(), rest->literals.begin(), rest->literals.end());
  lemmas_.hints.insert(lemmas_.hints.end(), rest->hints.begin(), rest->hints.end());
  return std::move(lemmas_);
}

}  // namespace winproof

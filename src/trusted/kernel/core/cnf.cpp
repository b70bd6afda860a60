#include "trusted/kernel/core/cnf.hpp"

#include "trusted/kernel/core/blast.hpp"

namespace winproof {

Encoding encode(const Query& query) {
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Query);
  Wires roots;
  for (const Term fact : query.facts) {
    require(fact->width == 1, "a fact is not Boolean");
    roots.push_back(blaster.blast(fact)[0]);
  }
  for (const Term term : query.defined) roots.push_back(blaster.blast(term)[0]);

  Encoding encoding;
  Cnf& cnf = encoding.cnf;
  std::vector<Literal> variable(circuit.gates().size());
  const auto literal = [&](Wire wire) {
    return is_negated(wire) ? -variable[gate_of(wire)] : variable[gate_of(wire)];
  };
  const auto clause = [&](std::initializer_list<Literal> literals) {
    cnf.literals.insert(cnf.literals.end(), literals);
    cnf.literals.push_back(0);
    ++cnf.clauses;
  };

  for (const std::uint32_t number : circuit.cone(roots)) {
    const Gate& gate = circuit.gates()[number];
    const Literal g = variable[number] = ++cnf.variables;
    const Literal a = literal(gate.left);
    const Literal b = literal(gate.right);
    if (gate.kind == Gate::Kind::False) {
      clause({-g});
    } else if (gate.kind == Gate::Kind::And) {
      clause({-g, a});
      clause({-g, b});
      clause({g, -a, -b});
    } else if (gate.kind == Gate::Kind::Xor) {
      clause({-g, a, b});
      clause({-g, -a, -b});
      clause({g, -a, b});
      clause({g, a, -b});
    }
  }
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (i < query.facts.size()) {
      clause({literal(roots[i])});
    } else {
      encoding.defined.push_back(literal(roots[i]));
    }
  }
  for (const auto& [term, wires] : blaster.blasted()) {
    if (!term->is_free() && !term->is_atom()) continue;
    for (const Wire wire : wires) encoding.inputs[term].push_back(literal(wire));
  }
  return encoding;
}

}  // namespace winproof

#include "sat/query.hpp"

#include "sat/sat.hpp"
#include "sat/z3.hpp"
#include "trusted/kernel/core/blast.hpp"

namespace winproof {

Bits Model::value(Term term) const {
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  for (const Term part : subterms(term)) {
    if (!part->is_free() && !part->is_atom()) continue;
    blaster.bind(part, values.contains(part) ? values.at(part) : Bits(part->width));
  }
  Bits result(term->width);
  const Wires& wires = blaster.blast(term);
  for (std::size_t i = 0; i < wires.size(); ++i) result.set(i, wires[i] == Wire::True);
  return result;
}

std::variant<Refutation, Model> solve_query(const Query& query, Solver solver,
                                            const Budget& budget) {
  if (solver == Solver::Z3) {
    if (std::optional<Model> model = z3_model(query, budget)) return *std::move(model);
    return Refutation{};
  }
  const Encoding encoding = encode(query);
  auto result = solve_sat(encoding.cnf, encoding.defined, budget);
  if (auto* refutation = std::get_if<Refutation>(&result)) return std::move(*refutation);
  const Assignment& assignment = std::get<Assignment>(result);
  Model model;
  for (const auto& [term, literals] : encoding.inputs) {
    Bits& value = model.values[term] = Bits(term->width);
    for (std::size_t i = 0; i < literals.size(); ++i) {
      value.set(i, literals[i] != 0 && assignment[static_cast<std::size_t>(literals[i])]);
    }
  }
  return model;
}

}  // namespace winproof

// The perfect model of ground rules, as a term for each atom over those for `true` and `does`.
#pragma once

#include <vector>

#include "trusted/games/gdl/gdl_grounding.hpp"
#include "trusted/kernel/core/term.hpp"

namespace winproof::gdl {

class Model {
 public:
  // Throws BadInput if an atom depends on its own negation.
  Model(const Program& program, const Grounding& ground, Terms& terms);

  // The caller sets those of `true` and `does`.
  Term& operator[](Id atom) { return truth_[atom]; }
  Term operator[](Id atom) const { return truth_[atom]; }

  // Defines the atoms of that dependence. Returns whether some recursion may not have settled.
  Term define(Dependence level);

 private:
  void require_stratified(const Program& program) const;
  std::vector<Term> apply_rules(const std::vector<Id>& nodes);
  Term define_component(std::vector<Id> nodes);

  const Grounding& ground_;
  Terms& terms_;
  const Term no_;
  std::vector<Term> truth_;                  // of each node
  std::vector<std::vector<Id>> components_;  // of nodes that have rules and depend on each other
  std::size_t literals_ = 0;
};

}  // namespace winproof::gdl

// Grounding: the atoms that could hold in some state that play reaches, and when each does.
//
// Relations that depend on nothing are computed exactly, stratum by stratum. For the others, every
// negation is taken to succeed, each `init` or `next` fact to be true and each legal move to be
// done, all at once. That finds too many *possible* atoms, but never too few.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "trusted/games/gdl/gdl_terms.hpp"

namespace winproof::gdl {

// A conjunction of nodes and negated atoms.
struct Instance {
  std::vector<Id> positive;
  std::vector<Id> negative;
};

// A node is a term, or has a higher number and stands for a subformula of the rules. Such a node
// refers to lower numbers only.
struct Grounding {
  GroundTerms terms;
  std::vector<Id> roles = {};
  std::vector<std::vector<Id>> atoms = {};  // the possible ones of each relation
  // A node holds if one of its instances does. Relations that depend on nothing have none.
  std::map<Id, std::vector<Instance>> instances = {};
  std::vector<Dependence> dependence = {};  // of every node
};

// The two give the same possible atoms to the keywords, and the same meaning.
// Where facts nest without end, some possible `next` facts have no possible `true` atom.
// Both throw LimitReached with the line of the rule that they were grounding.
Grounding ground_flat(const Program& program);
Grounding ground_factored(const Program& program);

// What the two share: the least fixed point, by semi-naive evaluation.
class Grounder {
 public:
  Grounder(const Program& program, Limit most_terms, Limit most_steps);
  Grounder(const Grounder&) = delete;
  Grounder& operator=(const Grounder&) = delete;
  virtual ~Grounder() = default;

  // Applies these rules of the program, and no others.
  Grounding run(const std::vector<const Rule*>& rules);

 protected:
  // Must derive the head of each instance of `rule_` whose positive atoms have all been admitted
  // and whose other exact literals hold. `matched` is null, or a literal that has just matched.
  virtual void apply_rule(const Literal* matched) = 0;
  // The atom has joined `result_.atoms`.
  virtual void admit(Id /*atom*/) {}
  // Every possible atom is known.
  virtual void finish() {}

  void derive(Id atom);
  bool is_possible(Id atom) const { return atom < possible_.size() && possible_[atom]; }
  // An atom of an exact relation is true just if it is possible.
  bool is_exact(Id relation) const {
    return program_.symbols[relation].dependence == Dependence::Nothing;
  }

  const Program& program_;
  Grounding result_;
  GroundTerms& terms_ = result_.terms;
  Matcher matcher_;
  const Rule* rule_ = nullptr;

 private:
  std::size_t stage_of(Id relation) const;
  void find_possible_atoms(const std::vector<const Rule*>& rules);
  void begin_stage(std::size_t stage, const std::vector<const Rule*>& rules);
  void carry_over(Id atom);
  void saturate();

  std::vector<bool> possible_;
  std::vector<std::vector<std::pair<const Rule*, const Literal*>>> waiting_;  // by relation
  std::deque<Id> queue_;
  std::vector<Id> deep_facts_;
};

}  // namespace winproof::gdl

// Joins that fall apart. Once some variables have values, the literals of a body form groups that
// share no other variable. Each group can be matched alone, so their costs add and do not multiply:
//
//   ∃ x y (A(x) ∧ B(y))  =  ∃ x A(x)  ∧  ∃ y B(y)
//
// This is AND/OR search, as in constraint satisfaction. Which literal is matched next is decided
// by the data, and changes only the cost.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "trusted/games/gdl/gdl_grounding.hpp"

namespace winproof::gdl {

struct Group;
struct Index;

// What is left of a body when certain variables have values. Each literal is in one place.
struct Remainder {
  std::vector<const Literal*> ground;  // those whose variables all have values
  std::vector<Group> groups;
  std::unique_ptr<Group> open;  // the group of the head's variables that lack values, if any do
};

struct Group {
  struct Choice {
    const Literal* literal;  // one that binds
    std::vector<Id> key;     // its variables that have values
    Index* index;
    std::unique_ptr<Remainder> rest = nullptr;  // made when first needed
  };

  Id number = 0;
  const Pattern* head = nullptr;  // in an open group
  std::vector<const Literal*> literals;
  std::vector<Id> context;      // their variables that have values
  std::vector<Choice> choices;  // never empty, as rules are safe
};

// The atoms that match a pattern, by the values that they give to some of its variables.
struct Index {
  const Pattern* pattern;
  std::vector<Id> key;
  std::size_t seen = 0;  // atoms of the relation
  Tuples keys = {};
  std::vector<std::vector<Id>> lists = {};
};

class Joiner {
 public:
  Joiner(Grounding& grounding, Matcher& matcher, Limit most_steps)
      : grounding_(grounding), matcher_(matcher), filer_(grounding.terms, most_steps) {}

  // Splits the literals, other than `matched`, by the variables that now lack values.
  std::unique_ptr<Remainder> split(std::vector<const Literal*> literals, const Literal* matched,
                                   const Pattern* head);

  // Matches one literal of the group with each atom in turn, and calls visit(atom, remainder).
  // Stops with true as soon as a call returns true.
  template <typename Visit>
  bool any_match(Group& group, Visit visit) {
    const auto [chosen, atoms] = fewest_matches(group);
    Group::Choice& choice = *chosen;
    for (const Id atom : *atoms) {
      const bool done = matcher_.if_matches(choice.literal->atom, atom, [&] {
        if (!choice.rest) choice.rest = split(group.literals, choice.literal, group.head);
        return visit(atom, *choice.rest);
      });
      if (done) return true;
    }
    return false;
  }

 private:
  void add_literal(Group& group, const Literal* literal);
  void describe(const Pattern& pattern, std::vector<Id>& variables, std::vector<Id>& shape) const;
  std::pair<Group::Choice*, const std::vector<Id>*> fewest_matches(Group& group);
  const std::vector<Id>& matches(const Group::Choice& choice);
  Tuples::Tuple values_of(const std::vector<Id>& variables, const Matcher& matcher);

  Grounding& grounding_;
  Matcher& matcher_;
  Matcher filer_;                             // for filling indexes in the midst of a match
  std::map<std::vector<Id>, Index> indexes_;  // by the shape of the pattern
  const std::vector<Id> no_atoms_ = {};
  std::vector<Id> values_;
  Id groups_ = 0;
  std::uint64_t planned_ = 0;
  std::uint64_t filed_ = 0;
};

}  // namespace winproof::gdl

// Grounding: every instance of a rule that could apply in some state that play reaches.
//
// Relations that depend on nothing are computed exactly, stratum by stratum. For the others, every
// negation is taken to succeed, each `init` or `next` fact to be true and each legal move to be
// done, all at once. That finds too many instances, but never too few.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "trusted/games/gdl/gdl_program.hpp"

namespace winproof::gdl {

// A term or atom without variables. Equal ones have the same number.
struct Ground {
  Id symbol;
  std::vector<Id> args;
  std::string text;
  std::size_t depth = 1;
  bool possible = false;  // as an atom; if its relation depends on nothing, it is then true
};

// The literals of an instance that depend on the state or the moves. The rest are true.
struct Instance {
  std::vector<Id> positive;
  std::vector<Id> negative;
};

struct Grounding {
  std::vector<Ground> terms;
  std::vector<Id> roles;
  std::vector<std::vector<Id>> atoms;             // the possible ones of each relation
  std::map<Id, std::vector<Instance>> instances;  // by head, for relations that depend on something
};

// Where facts nest without end, some possible `next` facts have no possible `true` atom.
// Throws LimitReached with the line of the rule that it was grounding.
Grounding ground(const Program& program);

}  // namespace winproof::gdl

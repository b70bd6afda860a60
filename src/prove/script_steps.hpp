// Expands the steps of a proof script, with their loops and definitions, into kernel lemmas.
#pragma once

#include <string>
#include <vector>

#include "trusted/kernel/core/calculus.hpp"
#include "trusted/language/script.hpp"

namespace winproof {

// Terms for some variables of a lemma, with which search can apply it. Each may use those before.
using Witnesses = std::vector<std::pair<Term, Term>>;

struct ScriptLemma {
  struct Origin {
    std::string place;    // "file:line"
    std::string witness;  // its name, if the step supplies one
  };

  std::string name;
  std::string place;
  Lemma lemma;                  // `use` steps count the lemmas of the script
  std::vector<Origin> origins;  // one for each step
  std::vector<Bits> example;
  std::vector<Witnesses> witnesses = {};  // search tries each
};

// Every lemma in order, imported ones first. Throws BadInput for a malformed script, and Rejected
// for one that breaks a side condition; both name the line.
std::vector<ScriptLemma> expand_script(const ScriptText& script, const Ruleset& ruleset,
                                       ScriptSummary* summary = nullptr,
                                       ScriptUse use = ScriptUse::Theorem);

}  // namespace winproof

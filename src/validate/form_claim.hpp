// The claim that a formula gives the P-positions, or the nim values, of all the heaps of a game.
#pragma once

#include "emit/checked_result.hpp"
#include "prove/heaps/closed_form_proof.hpp"

namespace winproof {

struct FormClaim {
  // Throws BadInput for a malformed expression, or a game that such a claim does not fit.
  FormClaim(const LoadedGame& game, const std::string& expression, bool gives_nim_values,
            std::optional<Word> up_to);

  const HeapRuleset& ruleset;
  ClosedForm form;
  bool bounded;
};

struct FormVerdict {
  std::optional<CheckedResult> proof = {};
  // Without a proof: the least heaps where the form is wrong, and perhaps what it says there.
  std::string counterexample = {};
  std::string there = {};
  bool unbounded = false;  // Z3 has judged it for integers of any size
};

FormVerdict judge_form(const FormClaim& claim, Solver solver, const Budget& budget);

struct FormQueries {
  std::unique_ptr<HeapRuleset> model;  // which owns their terms
  std::vector<NamedQuery> queries;
};
FormQueries form_queries(const FormClaim& claim);

}  // namespace winproof

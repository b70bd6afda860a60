// What `solve`, `prove` and `values` say.
#pragma once

#include "prove/prove.hpp"
#include "solve/solve.hpp"
#include "solve/values.hpp"
#include "trusted/check/answer.hpp"

namespace winproof {

// The finding, with its certificate or else the warning that only Z3 vouches for it.
Answer result_answer(const CheckedResult& result, Rows rows = Rows::Listed);

void vouch_by_z3(Answer& answer);

Answer solve_answer(const SolveResult& result);
Answer prove_answer(const GameRequest& request, const Ruleset& ruleset, const ProveResult& result);
Answer values_answer(const ValuesResult& result);

}  // namespace winproof

// Checks a DRAT proof from its end, so that only the lemmas that are used are checked and kept.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "sat/drat/hinted_proof.hpp"
#include "sat/drat/proof_log.hpp"
#include "trusted/check/budget.hpp"

namespace winproof::drat {

struct Failure {
  ClauseId lemma = 0;          // the one that does not follow, or 0 if no conflict is reached
  bool kept_a_reason = false;  // UnitDeletions::Obey might succeed
};

// What to do when the proof deletes a clause that has made a literal true at the top level.
// Solvers delete such clauses and go on using the literal. Both choices are sound.
enum class UnitDeletions : std::uint8_t { Ignore, Obey };

std::variant<HintedProof, Failure> check_backward(ProofLog& log, UnitDeletions unit_deletions,
                                                  const Budget& budget);

}  // namespace winproof::drat

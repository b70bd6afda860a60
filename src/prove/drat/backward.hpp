// Checks a DRAT proof from its end, so that only the lemmas that are used are checked and kept.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "check/budget.hpp"
#include "prove/drat/proof_log.hpp"

namespace winproof::drat {

// A clause number. A negative one opens the hints for that clause's resolvent in a RAT step.
using Hint = std::int32_t;

// LRAT without deletions, numbered like a Refutation. Every hint is unit until the conflict.
// RAT steps count on each clause being deleted after the last line that names it.
struct TrimmedProof {
  ClauseId originals = 0;
  std::vector<Literal> literals;  // each clause ends with 0; a RAT step's pivot comes first
  std::vector<Hint> hints;        // one list for each clause, ending with 0
  std::size_t rat_steps = 0;
};

struct Failure {
  ClauseId lemma = 0;          // the one that does not follow, or 0 if no conflict is reached
  bool kept_a_reason = false;  // UnitDeletions::Obey might succeed
};

// What to do when the proof deletes a clause that has made a literal true at the top level.
// Solvers delete such clauses and go on using the literal. Both choices are sound.
enum class UnitDeletions : std::uint8_t { Ignore, Obey };

std::variant<TrimmedProof, Failure> check_backward(ProofLog& log, UnitDeletions unit_deletions,
                                                   const Budget& budget);

}  // namespace winproof::drat

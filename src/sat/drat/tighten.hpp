// Makes a refutation smaller, for certificates.
#pragma once

#include "sat/drat/hinted_proof.hpp"

namespace winproof::drat {

// Drops the literals and hints that a line can do without, and folds a unit that is cited only
// once into the line that cites it. `proof` must be valid, with no RAT step and no new variable.
HintedProof tightened(const Cnf& cnf, const HintedProof& proof);

}  // namespace winproof::drat

// Intermediate facts for pairings like Gross's, without which SAT stalls on large boards.
#pragma once

#include <vector>

#include "validate/pairing.hpp"

namespace winproof {

// Facts that lead to a contradiction, if the player has one cell of each pair and `cut` still
// parts the two sides. None unless the pairing is blue's in Bridg-It, with pairs around red's dots.
std::vector<Term> counting_facts(const Ruleset& ruleset, const Pairing& pairing, Term cut);

}  // namespace winproof

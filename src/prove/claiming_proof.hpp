// The lemma that a record of zones or trees needs before it.
#pragma once

#include "prove/prover.hpp"

namespace winproof {

// Adds claiming_game for the player's zone goal, unless the certificate has it already.
inline void prove_claiming(CertificateWriter& writer, Player player, const Budget& budget) {
  const bool has_barrier = writer.ruleset().game().rules().graphs.size() > 1;
  const char* second = has_barrier ? "second-claims" : "second-blocks";
  prove_shipped(player == Player::First ? "first-claims" : second, Solver::Cadical, budget, writer);
}

// The same for a goal in the graph that the rules of connection.game test. The refutation has
// O(n log² n) steps for n cells, where CaDiCaL alone takes O(n²).
void prove_claiming(CertificateWriter& writer, const ZoneGoal& goal, const Budget& budget);

}  // namespace winproof

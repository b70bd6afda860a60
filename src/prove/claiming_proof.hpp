// The lemma that a zone record needs before it.
#pragma once

#include "prove/prover.hpp"

namespace winproof {

// Adds claiming_game for the player's zone goal, unless the certificate has it already.
inline void prove_claiming(CertificateWriter& writer, Player player, const Budget& budget) {
  const bool has_barrier = writer.ruleset().game().rules().graphs.size() > 1;
  const char* second = has_barrier ? "second-claims" : "second-blocks";
  prove_shipped(player == Player::First ? "first-claims" : second, Solver::Cadical, budget, writer);
}

}  // namespace winproof

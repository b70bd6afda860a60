// From solved positions of a connection game to the theorems of a certificate.
#pragma once

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "search/connection/solver.hpp"

namespace winproof {

// One strategy for each player who wins some of them, after the lemma that ties it to the game.
inline void write_zone_strategies(const ConnectionSolver& solver,
                                  std::span<const ConnectionSolver::Solution> solutions,
                                  const Budget& budget, CertificateWriter& writer) {
  for (const Player player : both_players) {
    const StreamedZones proof = solver.streamed_proof(player, solutions);
    if (proof.roots.empty()) continue;
    prove_claiming(writer, player, budget);
    write_zones(writer, proof);
  }
}

}  // namespace winproof

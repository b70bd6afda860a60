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

// The same for a goal in the graph that the rules themselves test, which takes no steps.
inline void prove_claiming(CertificateWriter& writer, const ZoneGoal& goal, const Budget& budget) {
  const Game& game = writer.ruleset().game();
  const Lemma lemma{claiming_game(game, goal), {}, {}};
  if (writer.find(lemma.statement)) return;
  const auto result = solve_query(obligation(game, lemma, {}), Solver::Cadical, budget);
  writer.lemma(lemma, std::get<Refutation>(result));
}

}  // namespace winproof

// Asks SAT or SMT whether every region of a strategy is closed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prove/prover.hpp"

namespace winproof {

// A model of one batch's query: at `position`, play can leave the strategy or has ended badly.
struct OpenRegion {
  std::size_t region = 0;
  Position position;
  Move move = 0;
};

// Whether the player's endings are argued through the lemma `barrier`.
bool needs_barrier(const Ruleset& ruleset, Player player);
// What tells a solver the meaning of each `connected` in the rules, at the game's own fields.
// `barrier` is the number of that lemma, if it is needed.
std::vector<Step> connectivity_steps(const Ruleset& ruleset, Player player, std::size_t barrier);

// Throws BadInput unless the rules have a rank, which regions need.
void require_rank(const Ruleset& ruleset);

// Adds the theorem that the strategy wins from `root`, after any lemmas that it needs.
std::optional<OpenRegion> prove_regions(const RegionStrategy& strategy, const Position& root,
                                        Solver solver, const Budget& budget,
                                        CertificateWriter& writer);

// Every query that prove_regions() would ask of an empty certificate.
std::vector<NamedQuery> region_queries(const Ruleset& ruleset, const RegionStrategy& strategy);

}  // namespace winproof

// Decides positions by strategies that SAT can state, so that the result rests on no zone rule.
#pragma once

#include <functional>
#include <optional>

#include "prove/region_prover.hpp"
#include "trusted/check/certificate.hpp"

namespace winproof {

// Strategies that decide a position: the winner's, or for a draw one for each player.
using RegionSource = std::function<std::vector<RegionStrategy>(const Position&)>;

// The ruleset, the certificate and the budget must outlive these.
// Those of the game's best solver.
RegionSource searched_regions(const Ruleset& ruleset, const Budget& budget);
// The certificate's own strategies wherever SAT can state them, and searched ones elsewhere.
RegionSource certified_regions(const Checked& checked, const Budget& budget);

// What the checker would say of a certificate for this result, for when only Z3 vouches for it.
Finding outcome_finding(const Ruleset& ruleset, const Position& position,
                        std::optional<Player> winner);

struct RegionSolution {
  Finding finding;  // what the certificate will be found to prove, if the solver is right
  std::optional<Move> best;
  std::size_t regions = 0;
  std::size_t queries = 0;
};

// Adds the theorems that claim_outcome needs, or with `all_moves` those that claim_moves needs.
// Throws Rejected if a strategy is not closed.
RegionSolution solve_by_regions(const RegionSource& source, const Position& position,
                                bool all_moves, Solver solver, const Budget& budget,
                                CertificateWriter& writer);

}  // namespace winproof

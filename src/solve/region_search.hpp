// Decides positions by strategies that SAT can state, so that the result rests on no zone rule.
#pragma once

#include <functional>
#include <optional>

#include "prove/region_prover.hpp"
#include "trusted/check/certificate.hpp"

namespace winproof {

// Strategies that decide a position: the winner's, or for a draw one for each player.
using RegionSource = std::function<std::vector<RegionStrategy>(const Position&)>;

// The certificate and the budget must outlive the source.
// The certificate's own strategies wherever SAT can state them, and searched ones elsewhere.
// `on_search` is called once, before the first search.
RegionSource certified_regions(const Checked& checked, const Budget& budget,
                               const std::function<void()>& on_search);

struct RegionSolution {
  Solved solved;  // what the certificate will be found to prove, if the solver is right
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

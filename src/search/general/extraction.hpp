// From the table of a finished search to a small strategy graph.
#pragma once

#include "search/general/proof_search.hpp"

namespace winproof::general {

// Adds the strategy from the root of the line, for the question that the search was last asked.
// Weakens `reached` until every ending of the added part meets it.
void extract_strategy(Line& line, ProofSearch& search, StrategyGraph& graph, Objective& reached);

// What every ending would have to be for nothing to be better.
inline constexpr Objective best_objective{Objective::Result::Win, 0xffff, 0};

}  // namespace winproof::general

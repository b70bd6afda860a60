// Small strategies that use only PATH, and BRANCH without killers.
#pragma once

#include "search/connection/engine.hpp"

namespace winproof::connection {

// The last line that it appends is the link of the answer. Only the winner and the key are meant.
Answer solve_basic(const Goals& goals, const Problem& problem, const Budget& budget,
                   ZoneLineList& out);

}  // namespace winproof::connection

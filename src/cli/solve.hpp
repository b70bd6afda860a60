// The options and the answer of `solve`, for the other commands that search.
#pragma once

#include "cli/command.hpp"
#include "solve/solve.hpp"

namespace winproof {

// --method, and what it says.
OptionList search_options(Run run = Run::AtOneGo);
SearchOptions chosen_search(const Arguments& arguments);

// The finding and the best move. Writes --cert, and applies --expect.
Answer solved_answer(const Ruleset& ruleset, const Solved& solved, const Arguments& arguments,
                     const Budget& budget);

}  // namespace winproof

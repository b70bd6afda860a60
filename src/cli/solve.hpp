// The options of `solve`, for the other commands that search.
#pragma once

#include "cli/command.hpp"
#include "solve/solve.hpp"

namespace winproof {

// --method, and what it says.
OptionList search_options(Run run = Run::AtOneGo);
SearchOptions chosen_search(const Arguments& arguments);

}  // namespace winproof

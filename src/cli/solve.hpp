// The options of `solve`, for the other commands that search.
#pragma once

#include "cli/command.hpp"
#include "report/search_answers.hpp"
#include "solve/solve.hpp"

namespace winproof {

// --lemmas
OptionList lemma_options();
// That and --method.
OptionList search_options(Run run = Run::AtOneGo);
// What those say.
SearchOptions chosen_search(const Arguments& arguments);

}  // namespace winproof

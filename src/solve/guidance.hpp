// Gives the general solver the lemmas and hints that the options name.
#pragma once

#include "search/general/searches.hpp"
#include "solve/search_options.hpp"

namespace winproof {

// For the `solved` steps of scripts. The ruleset and the budget must outlive it.
PositionSolver position_solver(const Ruleset& ruleset, const Budget& budget,
                               const std::string& method = "auto");

// Null if there is no script. Throws LemmaFailed.
std::unique_ptr<LemmaSet> load_lemmas(const Ruleset& ruleset, const SearchOptions& options,
                                      const Budget& budget);

// Returns what the file has besides hints. Throws BadInput, with the line, for a row that names no
// position or no move. A move that is illegal where it stands is only a wrong hint.
Unused load_hints(const Ruleset& ruleset, const HintFile& hints, general::Searches& searches,
                  const Budget& budget);

// `lemmas` may be null.
SearchReport search_report(const LemmaSet* lemmas, const general::Searches& searches,
                           const std::optional<Unused>& unused_hints);

}  // namespace winproof

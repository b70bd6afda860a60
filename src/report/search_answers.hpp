// What search tells beside its result: the use of lemmas and hints, and a lemma that fails.
#pragma once

#include "report/failed_lemma.hpp"
#include "solve/search_options.hpp"

namespace winproof {

// Adds the keys `lemmas`, `hints` and `notes`, where there are any.
void report_search(Answer& answer, const SearchReport& report);

// The answer of `search`, or else the explanation of the lemma that it could not prove.
template <typename Search>
Answer unless_a_lemma_fails(const GameRequest& request, const Ruleset& ruleset, Search search) {
  try {
    return search();
  } catch (const LemmaFailed& failed) {
    return failed_lemma_answer(request, ruleset, failed.lemmas, failed.failure);
  }
}

}  // namespace winproof

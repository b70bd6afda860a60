// Explains a failed lemma: its line, and the solver's model as boards.
#pragma once

#include <span>

#include "prove/prover.hpp"
#include "trusted/check/answer.hpp"

namespace winproof {

// The verdict is "refuted" only if the last lemma's statement is false at the model.
Answer failed_lemma_answer(const GameRequest& request, const Ruleset& ruleset,
                           std::span<const ScriptLemma> lemmas, const FailedLemma& failure);

}  // namespace winproof

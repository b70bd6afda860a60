// Positions from random play, for guessing facts about a game that are later proved or checked.
#pragma once

#include <span>
#include <vector>

#include "trusted/kernel/core/machine.hpp"

namespace winproof {

// Some hundreds of valid positions that are not over, one after another; the same on every run.
std::vector<Word> sample_positions(const Game& game, const Machine& machine);

// The least k above 1 for which k applications of the map, which is over the game's fields, bring
// every sample back. Absent if there is no small one, or if the map changes no sample.
std::optional<std::size_t> period_of(const Game& game, const std::vector<Term>& map,
                                     std::span<const Word> samples);

}  // namespace winproof

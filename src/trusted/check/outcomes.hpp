// Reads results off the Forces theorems of a certificate.
#pragma once

#include <optional>
#include <span>

#include "trusted/check/finding.hpp"
#include "trusted/games/gdl/gdl.hpp"

namespace winproof {

// Whether a theorem gives `player` the objective from `position`. If so, it is cited.
bool is_forced(std::span<const Theorem> theorems, Player player, const Objective& objective,
               const Position& position, Bases& rests_on);

// The winner, or nobody for a draw. Rejects unless the theorems decide it: a win needs the
// winner's strategy, and a draw needs one for each player.
std::optional<Player> proved_winner(std::span<const Theorem> theorems, const Position& position,
                                    Bases& rests_on);

// Narrows bounds on the score that `scorer` can force, given that `forcer` can force `objective`.
void narrow_score(ScoreRange& range, Player scorer, Player forcer, const Objective& objective);

// The words come from `names`, whose rules must be those of the theorems.
Finding find_outcome(const Ruleset& names, std::span<const Theorem> theorems,
                     const Position& position);
Finding find_winning_moves(const Ruleset& names, std::span<const Theorem> theorems,
                           const Position& position);

}  // namespace winproof

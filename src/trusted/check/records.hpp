// Reads the records of a certificate into the kernel's structures. Nothing is judged here.
#pragma once

#include "trusted/check/decoder.hpp"
#include "trusted/games/game_source.hpp"
#include "trusted/kernel/core/calculus.hpp"
#include "trusted/kernel/core/regions.hpp"
#include "trusted/kernel/core/strategy.hpp"
#include "trusted/kernel/zones/claiming.hpp"

namespace winproof {

GameSource read_source(Decoder& in);
Player read_player(Decoder& in);
Lemma read_lemma(Decoder& in, const Game& game);
// The steps of a lemma whose statement the kernel supplies.
std::vector<Step> read_steps(Decoder& in, const Game& game);
Refutation read_refutation(Decoder& in);
StrategyGraph read_strategy(Decoder& in, const Game& game);
RegionStrategy read_regions(Decoder& in, const Game& game);

ZoneGoal read_zone_goal(Decoder& in, const GameRules& rules);

}  // namespace winproof

// K in a row: the rules of encodings/mnk.game, selected by name.
#pragma once

#include <memory>

#include "trusted/games/ruleset.hpp"

namespace winproof {

std::unique_ptr<Ruleset> load_mnk(GameSource source);

}  // namespace winproof

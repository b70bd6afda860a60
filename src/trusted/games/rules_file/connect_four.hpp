// connect4:COLSxROWS, whose rules are encodings/connect4.game.
#pragma once

#include <memory>

#include "trusted/games/ruleset.hpp"

namespace winproof {

std::unique_ptr<Ruleset> load_connect_four(GameSource source);

}  // namespace winproof

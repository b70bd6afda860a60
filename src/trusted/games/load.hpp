// From a command line or a certificate to a game.
#pragma once

#include <memory>

#include "trusted/games/ruleset.hpp"

namespace winproof {

struct LoadedGame {
  std::unique_ptr<Ruleset> ruleset;
  Position position;
  bool names_position = false;  // or else it is the start for want of any other
};

// Both throw BadInput with the cause.
LoadedGame load_game(const GameRequest& request);
std::unique_ptr<Ruleset> load_ruleset(GameSource source);

}  // namespace winproof

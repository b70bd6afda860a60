// The .pg format of the QBF benchmarks: a positional game, in which Black is the first player.
#pragma once

#include <string>
#include <vector>

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/timed/positional.hpp"

namespace winproof {

struct PgFile {
  std::vector<std::string> cells;  // printable, like the times
  std::vector<std::string> times;
  std::array<Bits, 2> initials;
  PositionalGame game;
};

// Throws BadInput with the line and the cause.
PgFile read_pg(const GameSource& source);

// Null unless the rules came from a .pg file.
const PositionalGame* positional_game(const Ruleset& ruleset);

}  // namespace winproof

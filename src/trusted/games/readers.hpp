// The readers of other programs' files. docs/formats.md describes what each accepts.
#pragma once

#include <memory>

#include "trusted/games/ruleset.hpp"

namespace winproof {

std::unique_ptr<Ruleset> load_hex_record(GameSource source);
std::unique_ptr<Ruleset> load_pg(GameSource source);
std::unique_ptr<Ruleset> load_shannon(GameSource source);

}  // namespace winproof

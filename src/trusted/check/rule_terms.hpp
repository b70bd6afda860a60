// A game's expanded rules as text, which a second checker can read in place of the game's family.
#pragma once

#include <string>

#include "trusted/kernel/core/game.hpp"

namespace winproof {

// The specification has the format, under "Rule terms".
std::string rule_terms_text(const Game& game);
std::string statement_terms_text(const Game& game, Term statement);

// As that format writes a value.
std::string hexadecimal(const Bits& value);

}  // namespace winproof

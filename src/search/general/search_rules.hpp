// The rules as search sees them. Lemmas can make them differ from the game's: play may end as soon
// as a lemma settles it, and a move may lead to a simpler position of the same value.
#pragma once

#include "trusted/games/ruleset.hpp"

namespace winproof::general {

struct SearchRules : GameRules {
  Term order = {};  // optional, over the fields and the move: higher ones are tried first
};

// The game's own rules, with the `order` of its rules file.
SearchRules search_rules(const Ruleset& ruleset);

}  // namespace winproof::general

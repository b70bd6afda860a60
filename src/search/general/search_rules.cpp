#include "search/general/search_rules.hpp"

#include "describe/description.hpp"
#include "trusted/games/rules_file/game_file.hpp"

namespace winproof::general {

SearchRules search_rules(const Ruleset& ruleset) {
  const GameFileRuleset* file = describe(ruleset).rules_file;
  return {ruleset.game().rules(), file != nullptr ? file->order() : Term()};
}

}  // namespace winproof::general

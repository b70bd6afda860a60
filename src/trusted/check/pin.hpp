// Pinning: the certificate must be about the game, position and statement that the user names.
#pragma once

#include <optional>
#include <string>

#include "trusted/check/finding.hpp"
#include "trusted/games/load.hpp"
#include "trusted/language/script.hpp"

namespace winproof {

struct Pins {
  const LoadedGame* game = nullptr;
  std::optional<ScriptText> statement;
  std::optional<Outcome> expect;
};

// Compares expanded terms, so comments, layout and the names of things do not count.
void pin_rules(const Game& proved, const Game& wanted);
// The same, except that heap games need only have the same moves and convention.
void pin_game(const Ruleset& proved, const Ruleset& wanted);

// Everything but the rules. `ruleset` is the certificate's own.
void pin_finding(const Ruleset& ruleset, const Finding& finding, const Pins& pins);

}  // namespace winproof

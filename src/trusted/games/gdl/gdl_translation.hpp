// From ground GDL to the kernel's model of a game. docs/specification.md specifies the result.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "trusted/games/gdl/gdl_grounding.hpp"
#include "trusted/kernel/core/game.hpp"

namespace winproof::gdl {

// A position is valid exactly if it has none of these.
struct Fault {
  Term holds;
  std::string cause;
  std::size_t line;  // of a rule that bears on it
};

struct Translation {
  GameRules rules;
  std::array<std::string, 2> roles;
  std::vector<std::string> facts;                   // by bit of the position
  std::vector<std::string> moves;                   // by number, which is alphabetical order
  std::array<std::vector<std::uint16_t>, 2> goals;  // all that each role might get; never empty
  std::vector<Fault> faults;
};

// Grounds the rules flat if that stays within its limits, and factored otherwise.
Translation translate(const Program& program);
Translation translate(const Program& program, Grounding grounding);

}  // namespace winproof::gdl

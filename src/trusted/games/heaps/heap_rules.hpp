// Heap games as plain numbers: their names, and their heaps as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trusted/games/game_source.hpp"
#include "trusted/kernel/heaps/nim_values.hpp"

namespace winproof {

inline constexpr Limit heap_count_limit{"heaps in a position", 900};

// All of these throw BadInput with the cause.
Heaps parse_heaps(std::string_view text);
// "1,000" could be one number or two. Only what a user types is held to this, not a certificate.
void refuse_thousands_separator(std::string_view list);
// Two names for one game, such as subtract:1-3 and octal:.333, give equal rules.
HeapRules read_heap_rules(const GameSource& source);

// From the rules alone, and without the convention.
std::string heap_game_name(const HeapRules& rules);

}  // namespace winproof

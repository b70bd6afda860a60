// Heap games as plain numbers: their names, their heaps and their moves.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "trusted/games/game_source.hpp"
#include "trusted/kernel/heaps/nim_values.hpp"

namespace winproof {

using Heaps = std::vector<Word>;

inline constexpr Limit heap_count_limit{"heaps in a position", 900};

// All of these throw BadInput with the cause.
Heaps parse_heaps(std::string_view text);
// Two names for one game, such as subtract:1-3 and octal:.333, give equal rules.
HeapRules read_heap_rules(const GameSource& source);

std::string heaps_text(const Heaps& heaps);
// From the rules alone, and without the convention.
std::string heap_game_name(const HeapRules& rules);

struct HeapMove {
  std::size_t heap = 0;  // in Wythoff's game, 2 stands for both
  Word take = 0;
  Word part = 0;  // the smaller part of a split, or 0
};

// A split heap's parts take its place, the smaller first.
Heaps heaps_after(Heaps heaps, const HeapMove& move);

// What a visitor wants next.
enum class Onward : std::uint8_t { Continue, SkipLargerParts, Stop };

// Visits the legal moves: by heap, then by the number taken, then by the smaller part.
void visit_moves(const HeapRules& rules, const Heaps& heaps,
                 const std::function<Onward(const HeapMove&)>& visit);

}  // namespace winproof

// Heap games on plain numbers: their rules and their moves.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "trusted/kernel/core/results.hpp"

namespace winproof {

// A move takes tokens from one heap, and leaves no heap, one or two in its place.
struct HeapRules {
  struct Take {
    Word least = 1;
    Word most = 1;
    bool leave_none = true;
    bool leave_one = true;
    bool leave_two = false;
    bool operator==(const Take&) const = default;
  };
  std::vector<Take> takes;
  bool unequal = false;   // Grundy's game: two parts must differ in size
  bool diagonal = false;  // Wythoff's game: Nim on two heaps, or take as many from both
  bool misere = false;

  bool operator==(const HeapRules&) const = default;
  bool splits() const { return std::ranges::any_of(takes, &Take::leave_two); }
  bool is_nim() const { return !diagonal && takes == std::vector{Take{1, ~Word{0}}}; }
};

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

// From the largest down, without empty heaps.
Heaps multiset_of(Heaps heaps);

// Counts through all lists of heaps up to `largest`, the last heap fastest. False after the last.
bool next_heaps(Heaps& heaps, Word largest);

// As in 3,4,5.
std::string heaps_text(const Heaps& heaps);

}  // namespace winproof

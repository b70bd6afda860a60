// The claim that exactly some moves win.
#pragma once

#include "solve/solve.hpp"

namespace winproof {

struct MovesVerdict {
  SolveResult truth;
  std::vector<std::string> winning = {};
  std::vector<std::string> extra = {};    // listed, but not winning
  std::vector<std::string> missing = {};  // winning, but not listed
  // The first extra move, or else the first missing one; and what beats it, if it is extra.
  std::string example = {};
  std::optional<std::string> reply = {};

  bool holds() const { return extra.empty() && missing.empty(); }
};

// Huge heaps have too many moves to number, so there a move is just the heaps after it.
bool has_unnumbered_moves(const Ruleset& ruleset);

// Throws BadInput if the list has a move that is not legal.
MovesVerdict judge_winning_moves(const LoadedGame& game, std::string_view list,
                                 const Budget& budget, const SearchOptions& search = {});

}  // namespace winproof

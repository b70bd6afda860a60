// Solves a Shannon switching game in polynomial time. It packs the free edges into two forests, as
// many as can be, by Edmonds's matroid partition. Then it tries to add the goal edge twice:
//
//   it does not fit at all   Short wins, even moving second
//   it fits once             whoever moves first wins
//   it fits twice            Cut wins, even moving second
#pragma once

#include "trusted/kernel/switching/switching_graph.hpp"

namespace winproof::switching {

struct Solution {
  ZoneGoal::Kind winner;    // Join for Short, or Block for Cut
  std::optional<Move> key;  // a first move, if the trees need one
  TreePair trees;           // as they are after it
};

Solution solve(const SwitchingGraph& graph, const Bits& shorted, const Bits& cut, bool short_moves);

}  // namespace winproof::switching

// Lehman's theorem (1964), with Edmonds's dual (1965): two trees win a Shannon switching game.
#pragma once

#include <memory>
#include <span>

#include "trusted/kernel/switching/switching_graph.hpp"

namespace winproof {

// A position that the trees win, after the move `key` if there is one.
struct TreeRoot {
  Position position;
  std::optional<Move> key;
  TreePair trees;
};

class TreeRule {
 public:
  // Among `earlier` must be claiming_game(game, goal), and the goal's graph must be a Shannon
  // game's.
  TreeRule(const Game& game, const ZoneGoal& goal, std::span<const Theorem> earlier);

  void add(const TreeRoot& root);
  // The goal's player wins from every root so far.
  Theorem conclude() const;

 private:
  const Game& game_;
  ZoneGoal goal_;
  Bases rests_on_{Basis::TwoTrees};
  SwitchingGraph graph_;
  PositionSet positions_;
};

}  // namespace winproof

#include "trusted/kernel/switching/tree_rule.hpp"

namespace winproof {

TreeRule::TreeRule(const Game& game, const ZoneGoal& goal, std::span<const Theorem> earlier)
    : game_(game), goal_(goal), positions_(game.position_width()) {
  cite_formula(earlier, game, claiming_game(game, goal), rests_on_,
               "two trees need the theorem that the game is one of claiming cells");
  const std::optional<SwitchingGraph> graph = SwitchingGraph::of(*game.rules().graphs[goal.graph]);
  require(graph.has_value(), "two trees need a graph in which each cell is an edge");
  graph_ = *graph;
}

//   the trees share no cell, and the opponent has none of theirs;
//   they have no flaw, once the player, if it is their turn, has the key
//   --------------------------------------------------------------------
//                the player forces a win from the position
void TreeRule::add(const TreeRoot& root) {
  const Move cells = graph_.goal_edge();
  require(root.position.width() == game_.position_width() &&
              game_.holds(game_.rules().valid, root.position),
          "a root of two trees is not a valid position");
  const auto& [left, right] = root.trees;
  require(left.width() == cells && right.width() == cells, "a tree does not fit the board");
  const std::vector<Bits> fields = game_.split(root.position);
  Bits own = fields[goal_.own_field];
  const Bits& other = fields[goal_.other_field];
  if (root.key) {
    require(game_.mover(root.position) == goal_.player, "a root has a key out of turn");
    require(*root.key < cells && !other[*root.key], "the key of a root is not free");
    own.set(*root.key);
  }
  for (Move cell = 0; cell < cells; ++cell) {
    require(!left[cell] || !right[cell], "the two trees share a cell");
    require(!other[cell] || !(left[cell] || right[cell]), "the opponent has a cell of a tree");
  }
  require(!graph_.flaw(goal_.kind, own, root.trees), "two trees do not meet their condition");
  positions_.insert(root.position.words());
}

Theorem TreeRule::conclude() const {
  const auto positions = std::make_shared<const PositionSet>(positions_);
  return {game_, Forces{goal_.player, Objective{}, positions}, rests_on_};
}

}  // namespace winproof

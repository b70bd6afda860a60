#include "trusted/check/tree_record.hpp"

#include "trusted/check/records.hpp"

namespace winproof {

Theorem read_trees(Decoder& in, const Game& game, std::span<const Theorem> earlier,
                   const Budget& budget, TreeProof* keep) {
  require(in.version() >= 2, "format 1 has no record of two trees");
  const ZoneGoal goal = read_zone_goal(in, game.rules());
  TreeRule rule(game, goal, earlier);
  if (keep != nullptr) keep->goal = goal;
  const Move cells = game.rules().graphs[goal.graph]->cells;
  for (std::uint64_t left = in.number(); left > 0; --left) {
    Limit{"roots of two trees", 1U << 20U}.check(left);
    budget.poll();
    TreeRoot root{in.bits(game.position_width()), std::nullopt, {}};
    const auto key = in.below<Move>(cells + 1, "the key of a root is no cell of the board");
    if (key != 0) root.key = key - 1;
    for (Bits& tree : root.trees) tree = in.bits(cells);
    rule.add(root);
    if (keep != nullptr) keep->roots.push_back(std::move(root));
  }
  return rule.conclude();
}

}  // namespace winproof

// Plays two trees: it mends the flaw that the opponent's move has made. What is left of the trees
// depends on the position alone. src/report/web/trees.js does the same in a page, move for move.
#include <algorithm>

#include "play/policy.hpp"

namespace winproof::play {
namespace {

struct TreeStrategy {
  Evaluator& evaluator;
  SwitchingGraph graph;
  ZoneGoal goal;
  TreePair trees;
  PositionId root;
  std::optional<Move> key;
};

class TreePolicy : public Policy {
 public:
  TreePolicy(std::shared_ptr<const TreeStrategy> strategy, PositionId position)
      : strategy_(std::move(strategy)), position_(position) {}

  // With no flaw to mend, any move will do.
  Move move() const override {
    const TreeStrategy& s = *strategy_;
    const std::vector<Move>& legal = s.evaluator.legal(position_);
    if (position_ == s.root && s.key && std::ranges::binary_search(legal, *s.key)) return *s.key;
    const TreePair left = free_parts(position_);
    if (const auto flaw = s.graph.flaw(s.goal.kind, stones(position_)[s.goal.own_field], left))
      return *flaw;
    const auto useful =
        std::ranges::find_if(legal, [&](Move cell) { return left[0][cell] || left[1][cell]; });
    return useful != legal.end() ? *useful : legal.at(0);
  }

  PolicyPointer after(Move /*move*/, PositionId position) const override {
    return std::make_shared<TreePolicy>(strategy_, position);
  }

  std::optional<TreePair> trees() const override {
    Evaluator& evaluator = strategy_->evaluator;
    const bool to_move =
        !evaluator.is_over(position_) && evaluator.mover(position_) == strategy_->goal.player;
    return free_parts(to_move ? evaluator.play(position_, move()) : position_);
  }

  std::optional<Bits> zone() const override {
    auto [cells, more] = trees().value();
    for (Move cell = 0; cell < cells.width(); ++cell) cells.set(cell, cells[cell] || more[cell]);
    return cells;
  }

  std::vector<std::uint32_t> memory() const override { return {strategy_->root}; }

 private:
  std::vector<Bits> stones(PositionId id) const {
    return strategy_->evaluator.ruleset().game().split(strategy_->evaluator.position(id));
  }

  TreePair free_parts(PositionId id) const {
    const std::vector<Bits> fields = stones(id);
    TreePair left = strategy_->trees;
    for (Move cell = 0; cell < left[0].width(); ++cell) {
      if (!fields[strategy_->goal.own_field][cell] && !fields[strategy_->goal.other_field][cell])
        continue;
      for (Bits& tree : left) tree.set(cell, false);
    }
    return left;
  }

  std::shared_ptr<const TreeStrategy> strategy_;
  PositionId position_;
};

}  // namespace

PolicyPointer tree_policy(Evaluator& evaluator, const TreeProof& proof, PositionId position) {
  const auto root =
      std::ranges::find(proof.roots, evaluator.position(position), &TreeRoot::position);
  const Graph& graph = *evaluator.ruleset().game().rules().graphs.at(proof.goal.graph);
  const TreeStrategy strategy{
      evaluator, SwitchingGraph::of(graph).value(), proof.goal, root->trees, position, root->key};
  return std::make_shared<TreePolicy>(std::make_shared<const TreeStrategy>(strategy), position);
}

}  // namespace winproof::play

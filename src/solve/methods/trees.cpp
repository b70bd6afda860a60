// Shannon switching games, Bridg-It among them, by two trees.
#include "emit/tree_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "search/switching/matroid_union.hpp"
#include "solve/methods/factories.hpp"

namespace winproof {
namespace {

// The second player blocks in the first player's graph, which needs no theorem about draws.
constexpr std::array<ZoneGoal, 2> switching_goals{
    {{Player::First, ZoneGoal::Kind::Join, 0, 0, 1},
     {Player::Second, ZoneGoal::Kind::Block, 0, 1, 0}}};

class TreeMethod final : public GameSolver {
 public:
  TreeMethod(const Ruleset& ruleset, const Budget& budget)
      : GameSolver(ruleset, budget),
        graph_(SwitchingGraph::of(*ruleset.game().rules().graphs.at(0)).value()) {}

  std::optional<Player> winner(const Position& position) override {
    return winner_of(solution(position));
  }

  // Trees that need no key survive any move of their owner, and one in a tree is of most use.
  std::optional<Move> best_move(const Position& position) override {
    const switching::Solution found = solution(position);
    if (winner_of(found) != ruleset().game().mover(position)) return std::nullopt;
    if (found.key) return found.key;
    const std::vector<Move> legal = ruleset().game().legal_moves(position);
    const auto useful = std::ranges::find_if(
        legal, [&](Move cell) { return found.trees[0][cell] || found.trees[1][cell]; });
    if (legal.empty()) return std::nullopt;
    return useful != legal.end() ? *useful : legal[0];
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    std::array<TreeProof, 2> proofs{{{switching_goals[0], {}}, {switching_goals[1], {}}}};
    for (const Position& root : roots) {
      switching::Solution found = solution(root);
      proofs[index_of(winner_of(found))].roots.push_back({root, found.key, std::move(found.trees)});
    }
    for (const TreeProof& proof : proofs) {
      if (proof.roots.empty()) continue;
      prove_claiming(writer, proof.goal, budget());
      write_trees(writer, proof);
    }
  }

  // Two trees are no regions, so SAT gets a zone strategy.
  std::vector<RegionStrategy> regions(const Position& position) override {
    return make_zone_solver(ruleset(), {}, budget())->regions(position);
  }

 private:
  static Player winner_of(const switching::Solution& found) {
    return found.winner == ZoneGoal::Kind::Join ? Player::First : Player::Second;
  }

  switching::Solution solution(const Position& position) const {
    budget().poll();
    const Game& game = ruleset().game();
    const std::vector<Bits> fields = game.split(position);
    return switching::solve(graph_, fields[0], fields[1], game.mover(position) == Player::First);
  }

  SwitchingGraph graph_;
};

}  // namespace

std::unique_ptr<GameSolver> make_tree_solver(const Ruleset& ruleset,
                                             const SearchOptions& /*options*/,
                                             const Budget& budget) {
  return std::make_unique<TreeMethod>(ruleset, budget);
}

}  // namespace winproof

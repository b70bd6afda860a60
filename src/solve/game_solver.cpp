#include "solve/game_solver.hpp"

#include "describe/description.hpp"
#include "prove/region_strategy.hpp"
#include "trusted/games/heaps/heap_game.hpp"

namespace winproof {
namespace {

void refuse_huge_heaps(const Ruleset& ruleset, const Position& position) {
  constexpr Limit tokens{"tokens in a heap, for a strategy that SAT is to state", 100'000};
  const HeapRuleset* game = describe(ruleset).heaps;
  for (const Word heap : game != nullptr ? game->model().heaps_of(position) : Heaps())
    tokens.check(heap);
}

}  // namespace

std::vector<std::optional<Player>> GameSolver::winners(std::span<const Position> positions) {
  std::vector<std::optional<Player>> found;
  found.reserve(positions.size());
  for (const Position& position : positions) {
    budget_.poll();
    found.push_back(winner(position));
  }
  return found;
}

std::optional<std::string> GameSolver::best_move_name(const Position& position) {
  const std::optional<Move> move = best_move(position);
  return move ? std::optional(ruleset_.move_name(position, *move)) : std::nullopt;
}

void GameSolver::prove_position(const Position& position, bool all_moves,
                                CertificateWriter& writer) {
  const Game& game = ruleset_.game();
  std::vector<Position> roots{position};
  for (const Move move : all_moves ? game.legal_moves(position) : std::vector<Move>()) {
    roots.push_back(game.play(position, move));
  }
  prove_outcomes(roots, writer);
}

std::vector<RegionStrategy> GameSolver::regions(const Position& position) {
  refuse_huge_heaps(ruleset_, position);
  const std::optional<Player> result = winner(position);
  const auto choose = [&](const Position& here) { return best_move(here).value(); };
  std::vector<RegionStrategy> strategies;
  for (const Player player : both_players) {
    if (result == opponent(player)) continue;
    strategies.push_back(regions_of_moves(ruleset_.game(), player, position, choose, budget_));
    strategies.back().draw_suffices = !result;
  }
  return strategies;
}

}  // namespace winproof

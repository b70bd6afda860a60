// Connection games, by zone strategies.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "prove/region_strategy.hpp"
#include "search/connection/solver.hpp"
#include "solve/methods/factories.hpp"
#include "solve/settled_moves.hpp"
#include "solve/zone_proof.hpp"

namespace winproof {
namespace {

class ZoneMethod final : public GameSolver {
 public:
  ZoneMethod(const Ruleset& ruleset, const Budget& budget)
      : GameSolver(ruleset, budget), search_(ruleset, budget) {}

  std::optional<Player> winner(const Position& position) override {
    return solutions({&position, 1})[0].winner;
  }

  std::vector<std::optional<Player>> winners(std::span<const Position> positions) override {
    std::vector<std::optional<Player>> found;
    for (const Solution& solution : solutions(positions)) found.emplace_back(solution.winner);
    return found;
  }

  std::optional<Move> best_move(const Position& position) override {
    return solutions({&position, 1})[0].winning_move;
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    write_zone_strategies(search_, solutions(roots), budget(), writer);
  }

  // The children come first: threads can take one each, and the position then follows at once.
  void prove_position(const Position& position, bool all_moves,
                      CertificateWriter& writer) override {
    const Game& game = ruleset().game();
    const std::vector<Move> moves = all_moves ? game.legal_moves(position) : std::vector<Move>();
    std::vector<Position> roots{position};
    for (const Move move : moves) roots.push_back(game.play(position, move));
    SettledMoves settled(ruleset(), position, budget());
    try {
      solve_moves(position, moves, settled);
      winner(position);
    } catch (const LimitReached& limit) {
      throw LimitReached(fmt::format("{} after {} nodes; {}", limit.what(),
                                     search_.statistics().nodes, settled.text()));
    }
    prove_outcomes(roots, writer);
    budget().leave_word("");
  }

  std::vector<RegionStrategy> regions(const Position& position) override {
    const ZoneProof proof = basic_strategy(ruleset(), position, budget());
    return {regions_of_zones(ruleset().game(), proof, proof.roots.at(0))};
  }

  std::optional<std::uint64_t> nodes() const override { return search_.statistics().nodes; }

 private:
  using Solution = ConnectionSolver::Solution;

  std::vector<Solution> solutions(std::span<const Position> positions) {
    std::vector<std::optional<Solution>> found;
    for (const Position& position : positions) {
      const auto known = solved_.find(position);
      found.push_back(known == solved_.end() ? std::nullopt : std::optional(known->second));
    }
    search_.solve(positions, found);
    std::vector<Solution> list;
    list.reserve(found.size());
    for (std::optional<Solution>& solution : found) {
      list.push_back(std::move(solution).value());
      solved_.emplace(list.back().position, list.back());
    }
    return list;
  }

  // It pauses now and then to note what is settled, since a large table is slow to let go.
  void solve_moves(const Position& position, std::span<const Move> moves, SettledMoves& settled) {
    constexpr std::uint64_t nodes_between_notes = 10'000;
    const Game& game = ruleset().game();
    std::vector<Position> children;
    for (const Move move : moves) children.push_back(game.play(position, move));
    const auto settle = [&](std::size_t place, const Solution& solution) {
      solved_.emplace(solution.position, solution);
      settled.add(moves[place], solution.winner == game.mover(position));
    };
    const std::vector<std::size_t> order = search_.easiest_first(children, settle);
    for (std::size_t i = 0; i < order.size(); ++i) {
      children[i] = game.play(position, moves[order[i]]);
    }
    std::vector<std::optional<Solution>> found(children.size());
    const auto note = [&] {
      for (std::size_t i = 0; i < found.size(); ++i) {
        if (const std::optional<Solution>& solution = found[i]) settle(order[i], *solution);
      }
      budget().leave_word(settled.text());
    };
    while (!std::ranges::all_of(found, [](const auto& one) { return one.has_value(); })) {
      try {
        search_.solve(children, found, nodes_between_notes * budget().threads);
      } catch (const LimitReached&) {
        note();
        throw;
      }
      note();
    }
  }

  ConnectionSolver search_;
  std::map<Position, Solution> solved_;
};

}  // namespace

std::unique_ptr<GameSolver> make_zone_solver(const Ruleset& ruleset,
                                             const SearchOptions& /*options*/,
                                             const Budget& budget) {
  return std::make_unique<ZoneMethod>(ruleset, budget);
}

}  // namespace winproof

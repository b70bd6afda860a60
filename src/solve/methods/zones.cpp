// Connection games, by zone strategies.
#include <fmt/format.h>

#include <map>

#include "prove/region_strategy.hpp"
#include "search/connection/solver.hpp"
#include "solve/methods/factories.hpp"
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
    try {
      solutions(std::span(roots).subspan(1));
      winner(position);
    } catch (const LimitReached& limit) {
      throw LimitReached(fmt::format("{} after {} nodes; {}", limit.what(),
                                     search_.statistics().nodes, settled_moves(position, moves)));
    }
    prove_outcomes(roots, writer);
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
    const auto remember = [&] {
      for (const std::optional<Solution>& solution : found) {
        if (solution) solved_.emplace(solution->position, *solution);
      }
    };
    try {
      search_.solve(positions, found);
    } catch (const LimitReached&) {
      remember();
      throw;
    }
    remember();
    std::vector<Solution> list;
    list.reserve(found.size());
    for (std::optional<Solution>& solution : found) list.push_back(std::move(solution).value());
    return list;
  }

  std::string settled_moves(const Position& position, std::span<const Move> moves) const {
    const Game& game = ruleset().game();
    std::string wins;
    std::string losses;
    for (const Move move : moves) {
      const auto known = solved_.find(game.play(position, move));
      if (known == solved_.end()) continue;
      (known->second.winner == game.mover(position) ? wins : losses) +=
          " " + ruleset().move_name(position, move);
    }
    if (wins.empty() && losses.empty()) return "no move was settled";
    return "proved so far, but not certified: winning moves" + (wins.empty() ? " (none)" : wins) +
           "; losing moves" + (losses.empty() ? " (none)" : losses);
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

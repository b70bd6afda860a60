// Any game, by the plain recursion.
#include "search/minimax.hpp"

#include "solve/methods/factories.hpp"

namespace winproof {
namespace {

class MinimaxMethod final : public GameSolver {
 public:
  MinimaxMethod(const Ruleset& ruleset, const Budget& budget)
      : GameSolver(ruleset, budget), search_(ruleset, budget) {}

  std::optional<Player> winner(const Position& position) override {
    return search_.winner(position);
  }

  std::optional<Move> best_move(const Position& position) override {
    return search_.best_move(position);
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    search_.certify(roots, writer);
  }

 private:
  Minimax search_;
};

}  // namespace

std::unique_ptr<GameSolver> make_minimax_solver(const Ruleset& ruleset,
                                                const SearchOptions& /*options*/,
                                                const Budget& budget) {
  return std::make_unique<MinimaxMethod>(ruleset, budget);
}

}  // namespace winproof

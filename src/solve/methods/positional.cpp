// Positional games with a deadline, by timed strategies.
#include "describe/description.hpp"
#include "emit/timed_writer.hpp"
#include "search/positional/solver.hpp"
#include "solve/methods/factories.hpp"

namespace winproof {
namespace {

class PositionalMethod final : public GameSolver {
 public:
  PositionalMethod(const Ruleset& ruleset, const Budget& budget)
      : GameSolver(ruleset, budget),
        search_(PositionalSolver::make(*describe(ruleset).positional, budget)) {}

  std::optional<Player> winner(const Position& position) override {
    return search_->winner(position);
  }

  std::optional<Move> best_move(const Position& position) override {
    const Game& game = ruleset().game();
    if (game.holds(game.rules().over, position) || winner(position) != game.mover(position)) {
      return std::nullopt;
    }
    return search_->winning_move(position);
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    for (const TimedStrategy& strategy : search_->strategies(roots)) {
      write_timed_strategy(strategy, writer);
    }
  }

  std::optional<std::uint64_t> nodes() const override { return search_->nodes(); }

 private:
  std::unique_ptr<PositionalSolver> search_;
};

}  // namespace

std::unique_ptr<GameSolver> make_positional_solver(const Ruleset& ruleset,
                                                   const SearchOptions& /*options*/,
                                                   const Budget& budget) {
  return std::make_unique<PositionalMethod>(ruleset, budget);
}

}  // namespace winproof

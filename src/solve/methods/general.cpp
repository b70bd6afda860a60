// Any game whose moves can be listed, by proof-number search and explicit strategies.
#include "search/general/solver.hpp"
#include "solve/methods/factories.hpp"

namespace winproof {
namespace {

class GeneralMethod final : public GameSolver {
 public:
  GeneralMethod(const Ruleset& ruleset, const Budget& budget)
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

  void prove_position(const Position& position, bool all_moves,
                      CertificateWriter& writer) override {
    search_.survey(position);
    search_.certify(position, all_moves, writer);
  }

 private:
  GeneralSolver search_;
};

}  // namespace

std::unique_ptr<GameSolver> make_general_solver(const Ruleset& ruleset,
                                                const SearchOptions& /*options*/,
                                                const Budget& budget) {
  return std::make_unique<GeneralMethod>(ruleset, budget);
}

}  // namespace winproof

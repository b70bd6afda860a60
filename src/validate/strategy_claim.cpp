#include "validate/strategy_claim.hpp"

#include "validate/claimed_strategy.hpp"

namespace winproof {
namespace {

// Adds the strategy's theorem through the encoder, or returns the position where a region is open.
std::optional<PositionId> prove_by_regions(const Evaluator& evaluator,
                                           const ExplicitStrategy& strategy, Solver solver,
                                           const Budget& budget, CertificateWriter& writer) {
  const std::optional<OpenRegion> open =
      prove_regions(strategy_regions(evaluator, strategy),
                    evaluator.position(strategy.plays.position(0)), solver, budget, writer);
  if (!open) return std::nullopt;
  return strategy.plays.position(
      open->region < strategy.plays.size() ? static_cast<PlayGraph::Vertex>(open->region) : 0);
}

}  // namespace

StrategyVerdict judge_strategy(const LoadedGame& game, const InputFile& file, StrategyCheck check,
                               const Budget& budget) {
  const Ruleset& ruleset = *game.ruleset;
  Evaluator evaluator(ruleset);
  StrategyFile read = read_strategy_file(file, evaluator, evaluator.id_of(game.position), budget);
  StrategyVerdict verdict{file.name, std::move(read.unused)};
  Solved solved{game.position, ruleset.game().mover(game.position)};
  CertificateWriter writer(ruleset);
  for (PlayTree& tree : read.trees) {
    const ClaimedStrategy claimed(evaluator, std::move(tree));
    if (read.trees.size() == 1) solved.winner = claimed.player();
    verdict.faults = claimed.fault_count();
    std::optional<PositionId> open;
    if (check != StrategyCheck::Kernel) {
      open = prove_by_regions(evaluator, claimed.strategy(),
                              check == StrategyCheck::Z3 ? Solver::Z3 : Solver::Cadical, budget,
                              writer);
      require(!open || verdict.faults > 0, "the encoding is too weak to confirm this strategy");
    }
    if (verdict.faults > 0) {
      verdict.fault = claimed.fault(open);
      verdict.found_by_solver = open.has_value();
      return verdict;
    }
    if (check == StrategyCheck::Kernel)
      write_strategy(evaluator, claimed.strategy(), budget, writer);
  }
  verdict.proof = check == StrategyCheck::Z3
                      ? unchecked_result({solved}, ruleset)
                      : check_result(writer.claim_outcome(game.position), ruleset, budget);
  return verdict;
}

std::vector<NamedQuery> strategy_queries(const LoadedGame& game, const InputFile& file,
                                         const Budget& budget, Unused& unused) {
  Evaluator evaluator(*game.ruleset);
  StrategyFile read = read_strategy_file(file, evaluator, evaluator.id_of(game.position), budget);
  unused = std::move(read.unused);
  std::vector<NamedQuery> queries;
  for (PlayTree& tree : read.trees) {
    const ExplicitStrategy strategy = ClaimedStrategy(evaluator, std::move(tree)).strategy();
    for (NamedQuery& query : region_queries(*game.ruleset, strategy_regions(evaluator, strategy))) {
      queries.push_back(std::move(query));
    }
  }
  return queries;
}

}  // namespace winproof

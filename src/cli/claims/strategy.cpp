#include <fmt/core.h>

#include "cli/evidence.hpp"
#include "cli/validate.hpp"
#include "report/fault_answer.hpp"
#include "solve/region_search.hpp"
#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"
#include "validate/claimed_strategy.hpp"

namespace winproof {
namespace {

std::vector<ClaimedStrategy> read_strategies(Arena& arena, const Position& position,
                                             const Arguments& arguments, const Budget& budget) {
  const std::string path = arguments.options.at("strategy");
  const std::string text = read_claim(path);
  const Arena::Node root = arena.node(position);
  std::vector<ClaimedStrategy> strategies;
  for (StrategyText& part : split_strategies(text, claim_file_name(path))) {
    if (part.lines.empty() && !arena.is_decided(root)) {
      fail_at(claim_file_name(path), 1, "there is no play in this file");
    }
    strategies.emplace_back(arena, root, std::move(part), budget);
  }
  return strategies;
}

Answer judge_strategy(const GameRequest& request, const Arguments& arguments,
                      const Budget& budget) {
  const bool encoded = wants_encoder(arguments);
  const Solver solver = chosen_solver(arguments);
  const LoadedGame game = load_game(request);
  Arena arena(*game.ruleset);
  CertificateWriter writer(*game.ruleset);
  const std::vector<ClaimedStrategy> strategies =
      read_strategies(arena, game.position, arguments, budget);
  for (const ClaimedStrategy& strategy : strategies) {
    std::optional<Arena::Node> open_node;
    if (encoded) {
      const PlanRegions regions = plan_regions(arena, strategy.plan());
      if (const auto open =
              prove_regions(regions.strategy, game.position, solver, budget, writer)) {
        require(strategy.fault_count() > 0, "the encoding is too weak to confirm this strategy");
        open_node = regions.nodes.at(open->region);
      }
    }
    if (strategy.fault_count() > 0) {
      Answer answer = fault_answer(request, game, strategy.fault(open_node),
                                   claim_file_name(arguments.options.at("strategy")));
      if (open_node) answer.say("Encoding", "a query is satisfiable: play can leave the strategy");
      if (strategy.fault_count() > 1) {
        answer.say("Faults", fmt::format("{} in all", strategy.fault_count()));
      }
      return answer;
    }
    if (!encoded) write_plan(arena, strategy.plan(), budget, writer);
  }
  const auto winner =
      strategies.size() == 1 ? std::optional(strategies[0].plan().player) : std::nullopt;
  Answer answer =
      solver == Solver::Z3
          ? uncertified_answer(*game.ruleset, outcome_finding(*game.ruleset, game.position, winner),
                               "Z3", arguments)
          : certify(writer.claim_outcome(game.position), game, arguments, budget);
  answer.say("Strategy", "the file answers every reply; no other strategy was used");
  return answer;
}

ClaimQueries strategy_queries(const GameRequest& request, const Arguments& arguments,
                              const Budget& budget) {
  ClaimQueries claim{load_game(request), {}};
  Arena arena(*claim.game.ruleset);
  for (const auto& strategy : read_strategies(arena, claim.game.position, arguments, budget)) {
    const PlanRegions regions = plan_regions(arena, strategy.plan());
    for (NamedQuery& query : region_queries(*claim.game.ruleset, regions.strategy)) {
      claim.queries.push_back(std::move(query));
    }
  }
  return claim;
}

const Register<ClaimKind> strategy_claim{
    {{"strategy", "FILE", "Claim: these plays, one a line, answer every reply and win"},
     evidence_options(),
     judge_strategy,
     strategy_queries}};

}  // namespace
}  // namespace winproof

#include "solve/region_search.hpp"

#include "prove/region_strategy.hpp"
#include "solve/methods.hpp"

namespace winproof {
namespace {

// A basic strategy is far larger than one that may use every zone rule.
constexpr Limit restated_lines{"lines in a zone strategy that is to be restated for SAT", 20'000};

RegionStrategy regions_of_graphs(const Game& game, Player player, const Position& root,
                                 std::span<const StrategyGraph* const> graphs,
                                 const Budget& budget) {
  const auto choose = [&](const Position& position) {
    for (const StrategyGraph* graph : graphs) {
      if (const auto node = graph->positions->find(position.words())) return graph->moves[*node];
    }
    throw BadInput("SAT cannot state this strategy: it goes on by another kind of evidence");
  };
  return regions_of_moves(game, player, root, choose, budget);
}

std::vector<const StrategyGraph*> graphs_for(const Checked& checked, Player player,
                                             const Objective& objective) {
  std::vector<const StrategyGraph*> graphs;
  for (const Evidence& evidence : checked.evidence) {
    const auto* graph = std::get_if<StrategyGraph>(&evidence);
    if (graph != nullptr && graph->player == player && graph->objective.implies(objective))
      graphs.push_back(graph);
  }
  return graphs;
}

// Null unless every strategy of the certificate is a graph.
std::optional<std::vector<RegionStrategy>> graph_regions(const Checked& checked,
                                                         const Position& position,
                                                         const Budget& budget) {
  for (std::size_t i = 0; i < checked.theorems.size(); ++i) {
    if (checked.theorems[i].as<Formula>() == nullptr &&
        !std::holds_alternative<StrategyGraph>(checked.evidence[i])) {
      return std::nullopt;
    }
  }
  std::vector<RegionStrategy> draws;
  for (const Objective::Result result : {Objective::Result::Win, Objective::Result::NotLose}) {
    for (const Player player : both_players) {
      const std::vector<const StrategyGraph*> graphs = graphs_for(checked, player, {result});
      const auto lists = [&](const StrategyGraph* graph) {
        return graph->positions->find(position.words()).has_value();
      };
      if (std::ranges::none_of(graphs, lists)) continue;
      RegionStrategy strategy =
          regions_of_graphs(checked.ruleset->game(), player, position, graphs, budget);
      if (result == Objective::Result::Win) return {{strategy}};
      strategy.draw_suffices = true;
      draws.push_back(std::move(strategy));
    }
  }
  return draws.size() == 2 ? std::optional(draws) : std::nullopt;
}

std::optional<Player> region_winner(const std::vector<RegionStrategy>& strategies) {
  return strategies.size() == 1 ? std::optional(strategies[0].player) : std::nullopt;
}

class RegionSolver {
 public:
  RegionSolver(const RegionSource& source, Solver solver, const Budget& budget,
               CertificateWriter& writer)
      : source_(source), solver_(solver), budget_(budget), writer_(writer) {}

  RegionSolution solve(const Position& position) {
    const std::vector<RegionStrategy> strategies = prove(position);
    solution_.solved = {position, game().mover(position), region_winner(strategies)};
    for (const RegionStrategy& strategy : strategies) {
      const Move key = strategy.regions.back().key;
      if (game().holds(
              game().to_move(strategy.player) & ~game().rules().over & game().rules().legal,
              position, key))
        solution_.best = key;
    }
    return solution_;
  }

  // The position's own result is one step from those of its children.
  RegionSolution solve_moves(const Position& position) {
    const Player mover = game().mover(position);
    const std::vector<Move> legal = game().legal_moves(position);
    std::vector<Move> winning;
    std::vector<Move> others;
    std::optional<Player> result = opponent(mover);
    if (legal.empty()) result = region_winner(prove(position));
    for (const Move move : legal) {
      budget_.progress("the move " + ruleset().move_name(position, move));
      const std::optional<Player> winner = region_winner(prove(game().play(position, move)));
      (winner == mover ? winning : others).push_back(move);
      if (result == mover || winner == result || winner == opponent(mover)) continue;
      result = winner;
      solution_.best = move;
    }
    for (const Player player : both_players) {
      if (result == opponent(player)) continue;
      StrategyGraph step(game(), player,
                         {result ? Objective::Result::Win : Objective::Result::NotLose});
      step.add(position.words(), solution_.best.value_or(0));
      writer_.strategy(step);
    }
    solution_.solved = {.position = position,
                        .mover = mover,
                        .winner = result,
                        .winning_moves = winning,
                        .other_moves = others};
    return solution_;
  }

 private:
  const Ruleset& ruleset() const { return writer_.ruleset(); }
  const Game& game() const { return ruleset().game(); }

  std::vector<RegionStrategy> prove(const Position& position) {
    std::vector<RegionStrategy> strategies = source_(position);
    for (const RegionStrategy& strategy : strategies) {
      if (const auto open = prove_regions(strategy, position, solver_, budget_, writer_)) {
        throw Rejected("the strategy that search found fails at " +
                       ruleset().position_text(open->position));
      }
      solution_.regions += strategy.regions.size();
      solution_.queries += strategy.batches();
    }
    return strategies;
  }

  const RegionSource& source_;
  Solver solver_;
  const Budget& budget_;
  CertificateWriter& writer_;
  RegionSolution solution_;
};

}  // namespace

RegionSource certified_regions(const Checked& checked, const Budget& budget,
                               const std::function<void()>& on_search) {
  return [&, on_search, solver = std::shared_ptr<GameSolver>()](const Position& position) mutable {
    for (const Evidence& evidence : checked.evidence) {
      const auto* zones = std::get_if<ZoneProof>(&evidence);
      if (zones == nullptr) continue;
      const auto root = std::ranges::find(zones->roots, position, &ZoneRoot::position);
      if (root != zones->roots.end() && is_basic(*zones)) {
        return std::vector{regions_of_zones(checked.ruleset->game(), *zones, *root)};
      }
      restated_lines.check(zones->lines.size());
    }
    if (auto own = graph_regions(checked, position, budget)) return *std::move(own);
    if (!solver) {
      on_search();
      solver = make_solver(*checked.ruleset, {}, budget);
    }
    return solver->regions(position);
  };
}

RegionSolution solve_by_regions(const RegionSource& source, const Position& position,
                                bool all_moves, Solver solver, const Budget& budget,
                                CertificateWriter& writer) {
  require_rank(writer.ruleset());
  RegionSolver prover(source, solver, budget, writer);
  return all_moves ? prover.solve_moves(position) : prover.solve(position);
}

}  // namespace winproof

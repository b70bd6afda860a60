#include "search/general/solver.hpp"

#include <fmt/format.h>

#include "search/general/extraction.hpp"
#include "trusted/kernel/claims/knowledge.hpp"

namespace winproof {
namespace general {
namespace {

constexpr Objective winning{Objective::Result::Win};
constexpr Objective not_losing{Objective::Result::NotLose};

// The survey's effort, in evaluated gates, and what a position costs it beside those.
constexpr std::size_t survey_gates = 50'000'000;
constexpr std::size_t gates_per_position = 1000;

// A strategy, and the strongest objective that all its endings meet.
struct PartialStrategy {
  PartialStrategy(const Game& game, Player player, const Objective& aim)
      : graph(game, player, aim) {}

  StrategyGraph graph;
  Objective reached = best_objective;
};

}  // namespace
}  // namespace general

using general::Node;
using general::not_losing;
using general::PartialStrategy;
using general::winning;

struct GeneralSolver::Parts {
  Parts(const Ruleset& names, const Budget& allowance)
      : ruleset(names),
        budget(allowance),
        line(names, allowance),
        search(line, allowance, names.game().move_count()) {}

  bool can_force(const Position& position, Player player, const Objective& objective) {
    line.restart(position);
    search.ask(player, objective);
    return search.solve(0) == player;
  }

  void extract(const Position& root, StrategyGraph& graph, Objective& reached) {
    require(can_force(root, graph.player, graph.objective), "the player has no such strategy");
    general::extract_strategy(line, search, graph, reached);
  }

  // For each player, the strategy to win and then the strategy not to lose.
  std::vector<PartialStrategy> outcome_strategies() const {
    std::vector<PartialStrategy> strategies;
    for (const Player player : both_players) {
      for (const Objective& aim : {winning, not_losing})
        strategies.emplace_back(ruleset.game(), player, aim);
    }
    return strategies;
  }

  // Adds to the player's strategy to win, or else to the opponent's strategy not to lose. True for
  // a win.
  bool decide_win(const Position& root, Player player, std::vector<PartialStrategy>& strategies) {
    const bool wins = can_force(root, player, winning);
    PartialStrategy& strategy =
        strategies[wins ? 2 * index_of(player) : 2 * index_of(opponent(player)) + 1];
    extract(root, strategy.graph, strategy.reached);
    return wins;
  }

  void decide_outcome(const Position& root, std::optional<Player> winner,
                      std::vector<PartialStrategy>& strategies) {
    for (const Player player : both_players) {
      if (winner != opponent(player)) decide_win(root, player, strategies);
    }
  }

  // Adds strategies until they fix the goal value that the player can force. In a constant-sum game
  // the strategies for the outcome often do.
  void decide_goal(const Position& root, Player player, ScoreRange range,
                   std::vector<PartialStrategy>& strategies) {
    for (const PartialStrategy& strategy : strategies) {
      if (strategy.graph.positions->find(root.words()))
        narrow_score(range, player, strategy.graph.player, strategy.reached);
    }
    std::array<std::optional<PartialStrategy>, 2> tightest;
    while (range.least < range.most) {
      const auto middle = static_cast<std::uint16_t>((range.least + range.most) / 2);
      const Objective above{Objective::Result::Any, static_cast<std::uint16_t>(middle + 1)};
      const bool reaches = can_force(root, player, above);
      const Player forcer = reaches ? player : opponent(player);
      PartialStrategy& strategy = tightest[index_of(forcer)].emplace(
          ruleset.game(), forcer, reaches ? above : Objective{Objective::Result::Any, 0, middle});
      extract(root, strategy.graph, strategy.reached);
      narrow_score(range, player, forcer, strategy.reached);
    }
    for (std::optional<PartialStrategy>& strategy : tightest) {
      if (strategy) strategies.push_back(std::move(*strategy));
    }
  }

  void write(std::vector<PartialStrategy>& strategies, CertificateWriter& writer) const {
    for (PartialStrategy& strategy : strategies) {
      if (strategy.graph.moves.empty()) continue;
      budget.progress(fmt::format("{} expansions; a strategy of {} positions", search.expansions(),
                                  strategy.graph.moves.size()));
      if (ruleset.game().rules().score[0]) strategy.graph.objective = strategy.reached;
      writer.strategy(strategy.graph);
    }
  }

  const Ruleset& ruleset;
  const Budget& budget;
  general::Line line;
  general::ProofSearch search;
};

GeneralSolver::GeneralSolver(const Ruleset& ruleset, const Budget& budget)
    : parts_(std::make_unique<Parts>(ruleset, budget)) {}

GeneralSolver::~GeneralSolver() = default;

std::uint64_t GeneralSolver::expansions() const { return parts_->search.expansions(); }

bool GeneralSolver::survey(const Position& position) {
  general::Line& line = parts_->line;
  const std::size_t most =
      general::survey_gates / (line.gate_count() + general::gates_per_position);
  PositionSet seen(position.width());
  line.restart(position);
  std::vector<Node> next{
      0};  // the node to look at, among the root and then each family of children
  while (seen.size() <= most) {
    if (const Node node = next.back()++; node == line.node_count()) {
      if (line.depth() == 0) return true;
      line.close();
      next.pop_back();
    } else if (!line.status(node).over && seen.insert(line.position(node))) {
      next.push_back(line.node_count());
      line.open(node);
    }
  }
  return false;
}

bool GeneralSolver::can_force(const Position& position, Player player, const Objective& objective) {
  return parts_->can_force(position, player, objective);
}

std::optional<Player> GeneralSolver::winner(const Position& position) {
  parts_->line.restart(position);
  const Player mover = parts_->line.status(0).mover;
  for (const Player player : {mover, opponent(mover)}) {
    if (can_force(position, player, winning)) return player;
  }
  return std::nullopt;
}

std::optional<Move> GeneralSolver::best_move(const Position& position) {
  general::Line& line = parts_->line;
  line.restart(position);
  const Status status = line.status(0);
  for (const Objective& aim : {winning, not_losing}) {
    if (status.over || !can_force(position, status.mover, aim)) continue;
    line.open(0);
    return line.move_to(parts_->search.best_child());
  }
  return std::nullopt;
}

void GeneralSolver::extract(const Position& root, StrategyGraph& graph) {
  Objective reached;
  parts_->extract(root, graph, reached);
}

void GeneralSolver::certify(const Position& position, bool all_moves, CertificateWriter& writer) {
  const Game& game = parts_->ruleset.game();
  std::vector<PartialStrategy> strategies = parts_->outcome_strategies();
  parts_->decide_outcome(position, winner(position), strategies);
  for (const Move move : all_moves ? game.legal_moves(position) : std::vector<Move>{}) {
    parts_->decide_win(game.play(position, move), game.mover(position), strategies);
  }
  for (const Player player : both_players) {
    if (const auto& ranges = game.rules().score_range) {
      parts_->decide_goal(position, player, (*ranges)[index_of(player)], strategies);
    }
  }
  parts_->write(strategies, writer);
}

void GeneralSolver::certify(std::span<const Position> roots, CertificateWriter& writer) {
  std::vector<PartialStrategy> strategies = parts_->outcome_strategies();
  for (const Position& root : roots) parts_->decide_outcome(root, winner(root), strategies);
  parts_->write(strategies, writer);
}

}  // namespace winproof

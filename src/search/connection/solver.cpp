#include "search/connection/solver.hpp"

#include <algorithm>
#include <numeric>

#include "search/connection/basic.hpp"

namespace winproof {
namespace {

using ZoneGoals = std::array<ZoneGoal, 2>;
using MaybeSolutions = std::vector<std::optional<ConnectionSolver::Solution>>;

ZoneGoals zone_goals_of(const Ruleset& ruleset) {
  const auto first = ruleset.zone_goal(Player::First);
  const auto second = ruleset.zone_goal(Player::Second);
  if (!first || !second) throw BadInput("this is not a connection game");
  return {*first, *second};
}

connection::Goals graphs_of(const Game& game, const ZoneGoals& goals) {
  const auto& graphs = game.rules().graphs;
  return {{graphs.at(goals[0].graph), graphs.at(goals[1].graph)}, {goals[0].kind, goals[1].kind}};
}

connection::Problem problem_of(const Game& game, const ZoneGoals& goals, const Position& position) {
  const std::vector<Bits> fields = game.split(position);
  return {{fields.at(goals[0].own_field), fields.at(goals[1].own_field)}, game.mover(position)};
}

// A link that needs no key survives any move of its owner.
std::optional<Move> winning_move_of(const connection::Problem& problem,
                                    const connection::Answer& answer) {
  if (answer.key || answer.winner != problem.mover) return answer.key;
  for (Move cell = 0; cell < problem.stones[0].width(); ++cell) {
    if (!problem.stones[0][cell] && !problem.stones[1][cell]) return cell;
  }
  return std::nullopt;
}

}  // namespace

bool is_connection_game(const Ruleset& ruleset) {
  return ruleset.zone_goal(Player::First) && ruleset.zone_goal(Player::Second);
}

ConnectionSolver::ConnectionSolver(const Ruleset& ruleset, const Budget& budget)
    : game_(ruleset.game()),
      goals_(zone_goals_of(ruleset)),
      engine_(connection::make_engine(graphs_of(game_, goals_), budget)) {}

ConnectionSolver::Solution ConnectionSolver::solve(const Position& position) {
  MaybeSolutions solutions;
  solve(std::span(&position, 1), solutions);
  return solutions[0].value();
}

void ConnectionSolver::solve(std::span<const Position> positions, MaybeSolutions& solutions,
                             std::uint64_t most_nodes) {
  solutions.resize(positions.size());
  std::vector<std::size_t> open;
  std::vector<connection::Problem> problems;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (solutions[i]) continue;
    open.push_back(i);
    problems.push_back(problem_of(game_, goals_, positions[i]));
  }
  std::vector<std::optional<connection::Answer>> answers(problems.size());
  const auto record = [&] {
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (const auto& answer = answers[i]) {
        solutions[open[i]] = {positions[open[i]], answer->winner,
                              winning_move_of(problems[i], *answer), answer->result_id};
      }
    }
  };
  try {
    engine_->solve(problems, answers, most_nodes);
  } catch (const LimitReached&) {
    record();
    throw;
  }
  record();
}

std::vector<std::size_t> ConnectionSolver::easiest_first(
    std::span<const Position> positions,
    const std::function<void(std::size_t, const Solution&)>& on_solved) {
  constexpr std::uint64_t nodes_to_look = 24;
  std::vector<float> work;
  for (const Position& position : positions) {
    MaybeSolutions solutions;
    solve({&position, 1}, solutions, nodes_to_look);
    if (solutions[0]) on_solved(work.size(), *solutions[0]);
    float to_win = std::numeric_limits<float>::max();
    float to_lose = 0;
    for (const connection::Prospect& prospect : prospects(position)) {
      to_win = std::min(to_win, prospect.to_win);
      to_lose += prospect.to_lose;
    }
    work.push_back(std::min(to_win, to_lose));
  }
  std::vector<std::size_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return work[i]; });
  return order;
}

StreamedZones ConnectionSolver::streamed_proof(Player winner,
                                               std::span<const Solution> solutions) const {
  StreamedZones proof{goals_[index_of(winner)], {}, {}};
  std::vector<std::size_t> result_ids;
  for (const Solution& solution : solutions) {
    if (solution.winner != winner) continue;
    result_ids.push_back(solution.result_id);
    proof.roots.push_back({solution.position, 0, solution.winning_move});
  }
  std::vector<std::uint32_t> lines;
  proof.lines = engine_->transcribe(result_ids, lines);
  for (std::size_t i = 0; i < lines.size(); ++i) proof.roots[i].line = lines[i];
  return proof;
}

ZoneProof ConnectionSolver::proof(Player winner, std::span<const Solution> solutions) const {
  StreamedZones streamed = streamed_proof(winner, solutions);
  return {streamed.goal, list_of(streamed.lines), std::move(streamed.roots)};
}

StreamedZones ConnectionSolver::unsealed(Player player) const {
  return {goals_[index_of(player)], engine_->unsealed(player, least_nodes_saved), {}};
}

std::vector<connection::Prospect> ConnectionSolver::prospects(const Position& position) {
  return engine_->prospects(problem_of(game_, goals_, position));
}

ZoneProof basic_strategy(const Ruleset& ruleset, const Position& position, const Budget& budget) {
  const Game& game = ruleset.game();
  const ZoneGoals goals = zone_goals_of(ruleset);
  const connection::Problem problem = problem_of(game, goals, position);
  ZoneLineList lines;
  const connection::Answer answer =
      connection::solve_basic(graphs_of(game, goals), problem, budget, lines);
  const auto last = static_cast<std::uint32_t>(lines.size() - 1);
  return {goals[index_of(answer.winner)],
          std::move(lines),
          {{position, last, winning_move_of(problem, answer)}}};
}

}  // namespace winproof

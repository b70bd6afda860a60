#include "cli/solve.hpp"
#include "search/positional/solver.hpp"

namespace winproof {
namespace {

Answer solve_by_races(const SolveTask& task) {
  const Position& position = task.game.position;
  PositionalResult result =
      solve_positional(*task.game.ruleset, position, task.all_moves, task.budget);
  CertificateWriter writer(*task.game.ruleset);
  for (const TimedStrategy& strategy : result.strategies) write_timed_strategy(strategy, writer);
  result.strategies.clear();
  Answer answer = solved_answer(
      task, task.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position),
      result.winning_move);
  answer.say("Searched", std::to_string(result.nodes) + " nodes");
  return answer;
}

bool races_apply(const SolveTask& task) { return has_timed_strategies(*task.game.ruleset); }

const Register<SolveMethod> races_method{{"positional", 50, {}, races_apply, solve_by_races}};

}  // namespace
}  // namespace winproof

#include "cli/solve.hpp"
#include "search/connection/solver.hpp"

namespace winproof {
namespace {

Answer solve_by_zones(const SolveTask& task) {
  const Position& position = task.game.position;
  CertificateWriter writer(*task.game.ruleset);
  const ConnectionResult result =
      solve_connection(*task.game.ruleset, position, task.all_moves, task.budget, writer);
  Answer answer = solved_answer(
      task, task.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position),
      result.winning_move);
  answer.say("Searched", std::to_string(result.statistics.nodes) + " nodes");
  return answer;
}

bool zones_apply(const SolveTask& task) { return is_connection_game(*task.game.ruleset); }

const Register<SolveMethod> zones_method{{"zones", 50, {}, zones_apply, solve_by_zones}};

}  // namespace
}  // namespace winproof

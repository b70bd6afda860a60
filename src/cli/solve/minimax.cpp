#include "search/minimax.hpp"

#include "cli/solve.hpp"

namespace winproof {
namespace {

Answer solve_by_minimax(const SolveTask& task) {
  const Position& position = task.game.position;
  Minimax minimax(*task.game.ruleset, task.budget);
  CertificateWriter writer(*task.game.ruleset);
  minimax.certify(position, task.all_moves, writer);
  return solved_answer(
      task, task.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position),
      minimax.best_move(position));
}

const Register<SolveMethod> minimax_method{
    {"minimax", 0, {}, [](const SolveTask&) { return true; }, solve_by_minimax}};

}  // namespace
}  // namespace winproof

#include "cli/solve.hpp"
#include "search/general/solver.hpp"

namespace winproof {
namespace {

struct GeneralSolution {
  std::string certificate;
  std::optional<Move> best;
};

// The table is freed on return, which leaves its memory to the checker.
GeneralSolution search_any_game(const SolveTask& task) {
  const Position& position = task.game.position;
  GeneralSolver solver(*task.game.ruleset, task.budget);
  solver.survey(position);
  CertificateWriter writer(*task.game.ruleset);
  solver.certify(position, task.all_moves, writer);
  return {task.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position),
          solver.best_move(position)};
}

Answer solve_any_game(const SolveTask& task) {
  const GeneralSolution solution = search_any_game(task);
  return solved_answer(task, solution.certificate, solution.best);
}

const Register<SolveMethod> general_method{
    {"general", 10, {}, [](const SolveTask&) { return true; }, solve_any_game}};

}  // namespace
}  // namespace winproof

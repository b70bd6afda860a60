#include "cli/solve.hpp"
#include "cli/trace.hpp"
#include "search/impartial/solver.hpp"
#include "trusted/games/heaps/heap_game.hpp"

namespace winproof {
namespace {

Answer solve_impartial_game(const SolveTask& task) {
  const Ruleset& ruleset = *task.game.ruleset;
  const Position& position = task.game.position;
  if (as_heap_game(ruleset) != nullptr && !as_heap_game(ruleset)->has_heaps()) {
    throw BadInput(
        "give the position by --heaps, as in --heaps 3,4,5; `winproof values` lists "
        "single heaps");
  }
  CertificateWriter writer(ruleset);
  const Answer trace = trace_rounds({&position, 1}, task.arguments, task.budget, writer);
  const std::optional<std::string> best =
      solve_impartial(ruleset, position, task.all_moves, task.budget, writer);
  return with_trace(trace, [&] {
    Answer answer = solved_answer(
        task, task.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position), {});
    answer.say("Label", answer.keys["outcome"] == "win" ? "an N-position: the next player wins"
                                                        : "a P-position: the previous player wins");
    if (best) {
      answer.keys["move"] = *best;
      answer.say("Best move", *best);
    }
    return answer;
  });
}

const Register<SolveMethod> impartial_method{
    {"impartial", 60, trace_options(),
     [](const SolveTask& task) { return is_impartial(*task.game.ruleset); }, solve_impartial_game}};

}  // namespace
}  // namespace winproof

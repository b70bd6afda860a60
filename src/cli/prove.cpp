#include "cli/command.hpp"
#include "prove/prover.hpp"
#include "report/failed_lemma.hpp"
#include "trusted/check/statement.hpp"
#include "trusted/kernel/core/blast.hpp"

namespace winproof {
namespace {

Usage prove_usage() {
  return {.name = "prove",
          .operands = "SCRIPT GAME",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Prove a script's theorem for a game: a file, or a shipped proof",
          .example = "winproof prove strategy-stealing bridgit:4 --cert stealing.cert",
          .options = solver_options() + certificate_options() + position_options()};
}

// The position of a statement that says only that a player wins there.
std::optional<Position> position_won(const Formula& statement) {
  if (!statement.variables.empty() || statement.body->op != Op::Win) return std::nullopt;
  Position position;
  for (const Term field : statement.body->args) position.append(evaluate(field, {}, {}));
  return position;
}

Answer run_prove(const Arguments& arguments, const Budget& budget) {
  const Solver solver = chosen_solver(arguments);
  const ScriptText script = find_script(arguments.operands[0]);
  const GameRequest request = arguments.game(arguments.operands[1]);
  LoadedGame game = load_game(request);
  const Ruleset& ruleset = *game.ruleset;
  if (game.position != ruleset.game().rules().start) {
    throw BadInput("prove takes no position: a script names the positions that it is about");
  }
  const std::vector<ScriptLemma> lemmas = expand_script(script, ruleset);
  CertificateWriter writer(ruleset);
  if (const auto failure = prove_lemmas(lemmas, solver, budget, writer)) {
    return failed_lemma_answer(request, ruleset, lemmas, *failure);
  }

  const ScriptLemma& last = lemmas.back();
  const std::optional<Position> won = position_won(last.lemma.statement);
  game.position = won.value_or(game.position);
  if (solver == Solver::Cadical)
    return certify(writer.claim_theorem(last.example), game, arguments, budget);
  Finding finding;
  finding.statement = statement_text(ruleset, last.lemma.statement, last.example);
  if (won) {
    const bool mover_wins =
        last.lemma.statement.body->index == index_of(ruleset.game().mover(*won));
    finding.outcome = mover_wins ? Outcome::Win : Outcome::Loss;
  }
  return uncertified_answer(ruleset, finding, "Z3", arguments);
}

const Register<Command> prove_command{{prove_usage, run_prove}};

}  // namespace
}  // namespace winproof

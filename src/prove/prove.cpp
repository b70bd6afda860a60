#include "prove/prove.hpp"

#include "trusted/check/watcher.hpp"
#include "trusted/kernel/claims/example.hpp"
#include "trusted/kernel/core/blast.hpp"

namespace winproof {
namespace {

// What the checker would find, if Z3 is right.
CheckedResult on_the_word_of_z3(const Ruleset& ruleset, const ScriptLemma& last) {
  const Formula& statement = last.lemma.statement;
  std::vector<Theorem::Statement> claims{statement};
  if (!last.example.empty()) claims.emplace_back(Exemplified{statement, last.example});
  if (statement.variables.empty() && statement.body->op == Op::Win) {
    Position position;
    for (const Term field : statement.body->args) position.append(evaluate(field, {}, {}));
    claims.emplace_back(
        Solved{position, ruleset.game().mover(position), both_players[statement.body->index]});
  }
  return unchecked_result(std::move(claims), ruleset);
}

// Win and Connected are left free, so a model proves nothing, but a refutation does. This is only
// a warning, so it gets little time.
bool has_no_example(const Formula& statement, const Budget& budget) {
  const Term hypotheses = hypotheses_of(statement);
  if (!hypotheses) return false;
  Budget brief(&budget);
  const Watcher clock = stop_after(brief, 2, "no time to look for an example");
  try {
    return std::holds_alternative<Refutation>(
        solve_query({{hypotheses}, {}}, Solver::Cadical, brief));
  } catch (const LimitReached&) {
    return false;
  }
}

}  // namespace

void require_no_position(const LoadedGame& game) {
  if (game.position == game.ruleset->game().rules().start) return;
  throw BadInput("a script takes no position: it names the positions that it is about");
}

ProveResult prove(const ScriptText& script, const Ruleset& ruleset, Solver solver,
                  const Budget& budget, const PositionSolver& positions) {
  ProveResult result;
  result.lemmas = expand_script(script, ruleset, &result.script);
  CertificateWriter writer(ruleset);
  result.failure = prove_lemmas(result.lemmas, solver, budget, writer,
                                solver == Solver::Z3 ? PositionSolver() : positions);
  if (result.failure) return result;
  const ScriptLemma& last = result.lemmas.back();
  result.proof = solver == Solver::Z3
                     ? on_the_word_of_z3(ruleset, last)
                     : check_result(writer.claim_theorem(last.example), ruleset, budget);
  result.vacuous = last.example.empty() && has_no_example(last.lemma.statement, budget);
  return result;
}

}  // namespace winproof

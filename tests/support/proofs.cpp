#include "support/proofs.hpp"

#include "sat/query.hpp"
#include "trusted/games/load.hpp"
#include "trusted/language/rules_file.hpp"

namespace winproof::testing {

const Budget& no_budget() {
  static const Budget budget;
  return budget;
}

std::unique_ptr<Ruleset> named_game(const std::string& name) {
  return load_game({name, {}}).ruleset;
}

GameRules rules_from_text(const std::string& text) {
  GameRules rules;
  const std::vector<Sexpr> forms = read_sexprs(text, "test.game");
  Scope scope(*rules.terms);
  Scope inner(&scope);
  read_rules(forms, "test.game", scope, inner, rules);
  return rules;
}

std::optional<Refutation> refute(const Query& query) {
  auto result = solve_query(query, Solver::Cadical, no_budget());
  auto* refutation = std::get_if<Refutation>(&result);
  return refutation != nullptr ? std::optional(std::move(*refutation)) : std::nullopt;
}

Theorem prove(const Game& game, const Lemma& lemma, std::span<const Theorem> earlier) {
  std::vector<const Formula*> formulas;
  for (const Theorem& theorem : earlier) formulas.push_back(theorem.as<Formula>());
  const std::optional<Refutation> refutation = refute(obligation(game, lemma, formulas));
  return Calculus::prove(game, lemma, earlier, refutation.value_or(Refutation{}));
}

void add_lemma(CertificateWriter& writer, const Lemma& lemma) {
  const Query query = obligation(writer.ruleset().game(), lemma, writer.formulas());
  writer.lemma(lemma, refute(query).value_or(Refutation{}));
}

}  // namespace winproof::testing

#include "trusted/kernel/claims/example.hpp"

#include "trusted/kernel/claims/claim_rule.hpp"
#include "trusted/kernel/core/blast.hpp"

namespace winproof {
namespace {

// Each position costs one evaluation for each move, and this many are allowed in all.
constexpr std::int64_t example_effort = 20000;

std::optional<bool> wins(const Game& game, Player player, const Position& position,
                         std::int64_t& effort) {
  const GameRules& rules = game.rules();
  if (!game.holds(rules.valid, position)) return std::nullopt;
  if (game.holds(rules.over, position)) return game.holds(rules.won[index_of(player)], position);
  effort -= 20 + std::int64_t{rules.move_count.value_or(example_effort)};
  if (effort < 0) return std::nullopt;
  const bool own_turn = game.mover(position) == player;
  std::optional<bool> result;
  for (const Move move : game.legal_moves(position)) {
    result = wins(game, player, game.play(position, move), effort);
    if (!result || *result == own_turn) break;
  }
  return result;
}

}  // namespace

std::optional<bool> truth_at(const Game& game, Term condition, std::span<const Term> variables,
                             std::span<const Bits> values) {
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  for (std::size_t i = 0; i < variables.size(); ++i) blaster.bind(variables[i], values[i]);
  std::int64_t effort = example_effort;
  for (const Term atom : subterms(condition)) {
    if (atom->op != Op::Win) continue;
    Position position;
    for (const Term field : atom->args) position.append(blaster.value(field));
    const std::optional<bool> won = wins(game, both_players[atom->index], position, effort);
    if (!won) return std::nullopt;
    blaster.bind(atom, Bits::of(1, *won));
  }
  return blaster.blast(condition)[0] == Wire::True;
}

Term hypotheses_of(const Formula& formula) {
  const Term body = formula.body;
  return body->op == Op::Or && body->args[0]->op == Op::Not ? body->args[0]->args[0] : Term();
}

//   for all v, H(v) => C(v)      H(values)
//   --------------------------------------
//     the theorem is not vacuous
Theorem ClaimRule::example(const Theorem& theorem, std::vector<Bits> values) {
  Bases rests_on;
  const auto& formula = theorem.cite<Formula>(theorem.game(), rests_on);
  const Term hypotheses = hypotheses_of(formula);
  const auto width = [](Term variable) { return variable->width; };
  require(hypotheses && std::ranges::equal(formula.variables, values, {}, width, &Bits::width) &&
              truth_at(theorem.game(), hypotheses, formula.variables, values) == true,
          "the example does not meet the theorem's hypotheses");
  return {theorem.game(), Exemplified{formula, std::move(values)}, rests_on};
}

}  // namespace winproof

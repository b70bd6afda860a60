#include "trusted/check/example.hpp"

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
    for (const Term field : atom->args) {
      for (const Wire wire : blaster.blast(field)) position.append(Bits::of(1, wire == Wire::True));
    }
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

}  // namespace winproof

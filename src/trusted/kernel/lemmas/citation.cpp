#include "trusted/kernel/lemmas/citation.hpp"

#include <algorithm>

#include "trusted/kernel/core/blast.hpp"

namespace winproof {
namespace {

bool is_implication(Term term) { return term->op == Op::Or && term->args[0]->op == Op::Not; }

// Removes `A =>` from the front of the term, and returns A.
Term take_premise(Term& term) {
  const Term premise = term->args[0]->args[0];
  term = term->args[1];
  return premise;
}

struct AimAt {
  Aim aim;
  Game::Fields position;
};

// The inverse of Aim::term.
AimAt read_aim(Term term) {
  const bool negated = term->op == Op::Not;
  const Term atom = negated ? term->args[0] : term;
  require(atom->op == Op::Win, "a cited lemma has a part that is neither Win nor its negation");
  const Player player = both_players[atom->index];
  return {{negated ? opponent(player) : player, negated}, atom->args};
}

void pad_to_words(Wires& wires) { wires.resize(64 * words_for(wires.size()), Wire::False); }

}  // namespace

// The calculus has seen to it that the variables are distinct, and that the arguments of each Win
// have the widths of a position. The blaster rejects a Win inside H or a qi.
Citation::Citation(const Game& game, const Formula& formula) {
  const std::size_t field_count = game.rules().fields.size();
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  Wires inputs;
  for (std::size_t i = 0; i < formula.variables.size(); ++i) {
    Wires wires(formula.variables[i]->width);
    for (Wire& wire : wires) inputs.push_back(wire = circuit.input());
    blaster.bind(formula.variables[i], wires);
    if (i + 1 == field_count) pad_to_words(inputs);
    if (i >= field_count) value_width_ += wires.size();
  }

  Term rest = formula.body;
  require(is_implication(rest), "a cited lemma is no implication");
  Wires outputs = blaster.blast(take_premise(rest));
  while (is_implication(rest)) {
    limits::atoms.check(premises_.size() + 1);
    const auto [aim, position] = read_aim(take_premise(rest));
    premises_.push_back(aim);
    pad_to_words(outputs);
    for (const Term field : position) {
      const Wires& wires = blaster.blast(field);
      outputs.insert(outputs.end(), wires.begin(), wires.end());
    }
  }

  const auto [aim, position] = read_aim(rest);
  const auto leading =
      std::span(formula.variables).first(std::min(field_count, formula.variables.size()));
  require(std::ranges::equal(position, leading),
          "a cited lemma does not conclude about the position that its first variables give");
  conclusion_ = aim;
  program_ = Program(circuit, inputs, outputs);
}

}  // namespace winproof

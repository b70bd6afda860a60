#include "trusted/kernel/core/machine.hpp"

#include "trusted/kernel/core/blast.hpp"

namespace winproof {

Program compile(const std::vector<Term>& variables, const std::vector<Term>& outputs) {
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  Wires in;
  Wires out;
  for (const Term variable : variables) {
    Wires wires(variable->width);
    for (Wire& wire : wires) in.push_back(wire = circuit.input());
    blaster.bind(variable, wires);
  }
  for (const Term term : outputs) std::ranges::copy(blaster.blast(term), std::back_inserter(out));
  return {circuit, in, out};
}

Machine::Machine(const Game& game) : position_words_(words_for(game.position_width())) {
  const GameRules& rules = game.rules();
  const Move move_count = game.move_count();
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  Wires inputs;
  const auto declare = [&](Term variable) {
    Wires wires(variable->width);
    for (Wire& wire : wires) inputs.push_back(wire = circuit.input());
    blaster.bind(variable, wires);
  };
  const auto emit = [&](Wires& outputs, Term term) {
    const Wires& wires = blaster.blast(term);
    outputs.insert(outputs.end(), wires.begin(), wires.end());
  };
  for (const Term field : rules.fields) declare(field);

  // The parts of `legal` that do not depend on the move are blasted once, not once a move.
  std::vector<Term> shared;
  TermSet moving{rules.move};
  for (const Term part : subterms(rules.legal)) {
    for (const Term arg : part->args) {
      if (moving.contains(arg)) moving.insert(part);
    }
    if (!moving.contains(part)) continue;
    for (const Term arg : part->args) {
      if (!moving.contains(arg)) shared.push_back(arg);
    }
  }
  if (!moving.contains(rules.legal)) shared.push_back(rules.legal);
  Wires legal;
  for (Move move = 0; move < move_count; ++move) {
    Blaster fixed(circuit, Blaster::Mode::Evaluate);
    for (const Term part : shared) fixed.bind(part, blaster.blast(part));
    fixed.bind(rules.move, Bits::of(rules.move->width, move));
    legal.push_back(fixed.blast(rules.legal)[0]);
  }
  legal_ = Program(circuit, inputs, legal);

  // Bits 0 to 4 are the flags, and the scores start at bits 16 and 32.
  Wires status;
  for (const Term flag : {rules.valid, rules.over, rules.first_to_move}) emit(status, flag);
  for (const Term won : rules.won) emit(status, won);
  for (std::size_t side = 0; side < 2 && rules.score[side]; ++side) {
    status.resize(16 * (side + 1), Wire::False);
    emit(status, rules.score[side]);
  }
  status_ = Program(circuit, inputs, status);

  inputs.resize(64 * position_words_, Wire::False);
  declare(rules.move);
  Wires next;
  for (const Term field : rules.next) emit(next, field);
  next_ = Program(circuit, inputs, next);
}

std::vector<Status> Machine::status(std::span<const Word> positions) const {
  std::vector<Status> all;
  all.reserve(positions.size() / position_words_);
  for (const Word row : status_.run(positions)) {
    const auto flag = [&](unsigned bit) { return ((row >> bit) & 1U) != 0; };
    const auto score = [&](unsigned bit) { return static_cast<std::uint16_t>(row >> bit); };
    all.push_back({.valid = flag(0),
                   .over = flag(1),
                   .mover = flag(2) ? Player::First : Player::Second,
                   .won = {flag(3), flag(4)},
                   .score = {score(16), score(32)}});
  }
  return all;
}

}  // namespace winproof

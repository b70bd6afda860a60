#include "search/general/expander.hpp"

#include <algorithm>
#include <bit>

#include "trusted/kernel/core/blast.hpp"

namespace winproof::general {
namespace {

// `legal` with each move in turn for the wires of `move`, and the constants folded.
Wires legal_for_each_move(Circuit& circuit, Wire legal, const Wires& move, Move move_count) {
  Wires image(circuit.gates().size());
  std::vector<bool> moving(image.size());
  for (const Wire bit : move) moving[gate_of(bit)] = true;
  std::vector<std::pair<std::uint32_t, Gate>> copied;
  for (const std::uint32_t number : circuit.cone({legal})) {
    const Gate gate = circuit.gates()[number];
    image[number] = Wire{2 * number};
    if (!moving[gate_of(gate.left)] && !moving[gate_of(gate.right)]) continue;
    moving[number] = true;
    copied.emplace_back(number, gate);
  }
  const auto image_of = [&](Wire wire) {
    return is_negated(wire) ? !image[gate_of(wire)] : image[gate_of(wire)];
  };
  Wires each;
  for (Word value = 0; value < move_count; ++value) {
    for (std::size_t bit = 0; bit < move.size(); ++bit) {
      image[gate_of(move[bit])] = ((value >> bit) & 1U) != 0 ? Wire::True : Wire::False;
    }
    for (const auto& [number, gate] : copied) {
      const Wire left = image_of(gate.left);
      const Wire right = image_of(gate.right);
      image[number] =
          gate.kind == Gate::Kind::And ? circuit.both(left, right) : circuit.differ(left, right);
    }
    each.push_back(image_of(legal));
  }
  return each;
}

void broadcast(Row position, std::size_t width, LaneProgram& program) {
  for (std::size_t bit = 0; bit < width; ++bit) {
    program.set_input(bit, Word{0} - ((position[bit / 64] >> (bit % 64)) & 1U));
  }
}

}  // namespace

Expander::Expander(const Game& game)
    : position_width_(game.position_width()),
      position_words_(words_for(position_width_)),
      move_width_(game.rules().move->width),
      score_width_(game.rules().score[0] ? game.rules().score[0]->width : 0),
      row_words_(position_words_ + words_for(first_move_bit() + game.move_count())) {
  const GameRules& rules = game.rules();
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  const auto declare = [&](Wires& inputs, Term variable) {
    Wires wires(variable->width);
    for (Wire& wire : wires) inputs.push_back(wire = circuit.input());
    blaster.bind(variable, wires);
  };
  const auto emit = [&](Wires& outputs, Term term) {
    const Wires& wires = blaster.blast(term);
    outputs.insert(outputs.end(), wires.begin(), wires.end());
  };
  Wires inputs;
  Wires move;
  for (const Term field : rules.fields) declare(inputs, field);
  declare(move, rules.move);

  Wires facts;
  for (const Term fact : {rules.valid, rules.over, rules.first_to_move, rules.won[0], rules.won[1],
                          rules.score[0], rules.score[1]}) {
    if (fact) emit(facts, fact);
  }
  const Wire legal = blaster.blast(rules.legal)[0];
  const Wires each = legal_for_each_move(circuit, legal, move, game.move_count());
  facts.insert(facts.end(), each.begin(), each.end());
  inspect_ = LaneProgram(circuit, inputs, facts);

  Wires next;
  for (const Term field : rules.next) emit(next, field);
  inputs.insert(inputs.end(), move.begin(), move.end());
  next_ = LaneProgram(circuit, inputs, next);
}

void Expander::describe(const Position& position, std::span<Word> row) {
  require(position.width() == position_width_, "a position has the wrong width");
  std::ranges::copy(position.words(), row.begin());
  broadcast(position.words(), position_width_, inspect_);
  inspect_.run();
  inspect_.write_rows(1, row.subspan(position_words_), row_words_);
}

void Expander::expand(Row parent, std::span<const Move> moves, std::span<Word> rows) {
  broadcast(parent, position_width_, next_);
  for (std::size_t first = 0; first < moves.size(); first += 64) {
    const std::size_t lanes = std::min<std::size_t>(moves.size() - first, 64);
    for (std::size_t bit = 0; bit < move_width_; ++bit) {
      Word set = 0;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        set |= Word{(moves[first + lane] >> bit) & 1U} << lane;
      }
      next_.set_input(position_width_ + bit, set);
    }
    next_.run();
    for (std::size_t bit = 0; bit < position_width_; ++bit) {
      inspect_.set_input(bit, next_.output(bit));
    }
    inspect_.run();
    next_.write_rows(lanes, rows.subspan(first * row_words_), row_words_);
    inspect_.write_rows(lanes, rows.subspan(first * row_words_ + position_words_), row_words_);
  }
}

std::size_t Expander::count_moves(Row row) const {
  int count = std::popcount(row[position_words_] >> first_move_bit());
  for (const Word word : row.subspan(position_words_ + 1)) count += std::popcount(word);
  return static_cast<std::size_t>(count);
}

void Expander::list_moves(Row row, std::vector<Move>& moves) const {
  moves.clear();
  const Row facts = row.subspan(position_words_);
  for (std::size_t i = 0; i < facts.size(); ++i) {
    Word rest = i == 0 ? facts[0] >> first_move_bit() << first_move_bit() : facts[i];
    for (; rest != 0; rest &= rest - 1) {
      const std::size_t bit = 64 * i + static_cast<std::size_t>(std::countr_zero(rest));
      moves.push_back(static_cast<Move>(bit - first_move_bit()));
    }
  }
}

}  // namespace winproof::general

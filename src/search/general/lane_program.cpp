#include "search/general/lane_program.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace winproof::general {
namespace {

// The gates by depth and then by kind, so that neighbours seldom wait for each other.
std::vector<std::uint32_t> schedule(const Circuit& circuit, const Wires& outputs) {
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> depth(circuit.gates().size());
  for (const std::uint32_t number : circuit.cone(outputs)) {
    const Gate& gate = circuit.gates()[number];
    if (gate.kind != Gate::Kind::And && gate.kind != Gate::Kind::Xor) continue;
    depth[number] = 1 + std::max(depth[gate_of(gate.left)], depth[gate_of(gate.right)]);
    order.push_back(number);
  }
  std::ranges::sort(order, {}, [&](std::uint32_t number) {
    return std::tuple(depth[number], circuit.gates()[number].kind, number);
  });
  return order;
}

// Transposes the Side-by-Side bit matrices that lie next to each other in the words.
template <std::size_t Side, std::size_t Size = Side / 2>
void transpose_blocks(std::array<Word, Side>& words) {
  constexpr Word mask = ~Word{0} / ((Word{1} << Size) + 1);
  for (std::size_t base = 0; base < Side; base += 2 * Size) {
    for (std::size_t row = base; row < base + Size; ++row) {
      const Word swapped = ((words[row] >> Size) ^ words[row + Size]) & mask;
      words[row] ^= swapped << Size;
      words[row + Size] ^= swapped;
    }
  }
  if constexpr (Size > 1) transpose_blocks<Side, Size / 2>(words);
}

// Bit i of lane l, for l below Side, is bit l of values[wires[i]].
template <std::size_t Side>
void write_column(const Word* values, const std::uint32_t* wires, std::size_t lanes, Word* column,
                  std::size_t stride) {
  std::array<Word, Side> words{};
  for (std::size_t block = 0; block < 64; block += Side) {
    for (std::size_t i = 0; i < Side; ++i) {
      words[i] |= (values[wires[block + i]] & (~Word{0} >> (64 - Side))) << block;
    }
  }
  transpose_blocks(words);
  for (std::size_t lane = 0; lane < lanes; ++lane) column[lane * stride] = words[lane];
}

}  // namespace

Wires LaneBuilder::declare(std::span<const Term> variables) {
  Wires inputs;
  for (const Term variable : variables) {
    Wires own(variable->width);
    for (Wire& wire : own) wire = circuit.input();
    blaster.bind(variable, own);
    append(inputs, own);
  }
  return inputs;
}

Wires LaneBuilder::wires(std::span<const Term> terms) {
  Wires all;
  for (const Term term : terms) append(all, blaster.blast(term));
  return all;
}

LaneProgram::LaneProgram(const Circuit& circuit, const Wires& inputs, const Wires& outputs)
    : first_gate_(1 + inputs.size()) {
  std::vector<std::size_t> slot(circuit.gates().size());
  for (std::size_t i = 0; i < inputs.size(); ++i) slot[gate_of(inputs[i])] = 1 + i;
  const auto value_of = [&](Wire wire) {
    return static_cast<std::uint32_t>(2 * slot[gate_of(wire)] + (is_negated(wire) ? 1 : 0));
  };
  for (const std::uint32_t number : schedule(circuit, outputs)) {
    const Gate& gate = circuit.gates()[number];
    slot[number] = first_gate_ + operands_.size();
    operands_.push_back({value_of(gate.left), value_of(gate.right)});
    if (runs_.empty() || runs_.back().kind != gate.kind) runs_.push_back({gate.kind, 0});
    runs_.back().end = operands_.size();
  }
  for (const Wire wire : outputs) outputs_.push_back(value_of(wire));
  outputs_.resize(64 * words_for(outputs_.size()));
  values_.resize(2 * (first_gate_ + operands_.size()));
  store(0, 0);
}

void LaneProgram::run() {
  const Word* values = values_.data();
  Word* result = values_.data() + 2 * first_gate_;
  const Operands* gate = operands_.data();
  const auto emit = [&](Word lanes) {
    *result++ = lanes;
    *result++ = ~lanes;
  };
  for (const Run& run : runs_) {
    const Operands* end = operands_.data() + run.end;
    if (run.kind == Gate::Kind::And) {
      for (; gate != end; ++gate) emit(values[gate->left] & values[gate->right]);
    } else {
      for (; gate != end; ++gate) emit(values[gate->left] ^ values[gate->right]);
    }
  }
}

void LaneProgram::write_rows(std::size_t lanes, std::span<Word> rows, std::size_t stride) const {
  const auto write = lanes <= 8    ? write_column<8>
                     : lanes <= 16 ? write_column<16>
                     : lanes <= 32 ? write_column<32>
                                   : write_column<64>;
  for (std::size_t word = 0; 64 * word < outputs_.size(); ++word) {
    write(values_.data(), &outputs_[64 * word], lanes, &rows[word], stride);
  }
}

}  // namespace winproof::general

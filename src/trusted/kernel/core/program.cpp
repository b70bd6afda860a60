#include "trusted/kernel/core/program.hpp"

#include <algorithm>
#include <array>

namespace winproof {
namespace {

constexpr std::size_t lane_words = 4;
using Lanes = std::array<Word, lane_words>;
using Square = std::array<Lanes, 64>;  // four 64-by-64 bit matrices, side by side

// Swaps the off-diagonal blocks of each size in turn.
void transpose(Square& m) {
  Word mask = 0xffffffffU;
  for (std::size_t size = 32; size > 0; size /= 2, mask ^= mask << size) {
    for (std::size_t row = 0; row < 64; row = (row + size + 1) & ~size) {
      Lanes top = m[row];
      Lanes bottom = m[row + size];
      for (std::size_t k = 0; k < lane_words; ++k) {
        const Word swapped = ((top[k] >> size) ^ bottom[k]) & mask;
        top[k] ^= swapped << size;
        bottom[k] ^= swapped;
      }
      m[row] = top;
      m[row + size] = bottom;
    }
  }
}

inline Lanes read_lanes(const std::vector<Lanes>& slots, Wire wire) {
  Lanes lanes = slots[gate_of(wire)];
  const Word flip = is_negated(wire) ? ~Word{0} : 0;
  for (Word& word : lanes) word ^= flip;
  return lanes;
}

}  // namespace

Program::Program(const Circuit& circuit, const Wires& inputs, const Wires& outputs)
    : input_words_(words_for(inputs.size())) {
  std::vector<std::size_t> slot(circuit.gates().size());
  for (std::size_t i = 0; i < inputs.size(); ++i) slot[gate_of(inputs[i])] = 1 + i;
  slot[0] = 0;
  const auto renumber = [&](Wire wire) {
    const Wire plain{static_cast<std::uint32_t>(2 * slot[gate_of(wire)])};
    return is_negated(wire) ? !plain : plain;
  };
  for (const std::uint32_t number : circuit.cone(outputs)) {
    const Gate& gate = circuit.gates()[number];
    if (gate.kind != Gate::Kind::And && gate.kind != Gate::Kind::Xor) continue;
    slot[number] = 1 + 64 * input_words_ + gates_.size();
    gates_.push_back({gate.kind, renumber(gate.left), renumber(gate.right)});
  }
  for (const Wire wire : outputs) outputs_.push_back(renumber(wire));
}

std::vector<Word> Program::run(std::span<const Word> rows) const {
  const std::size_t count = rows.size() / input_words_;
  std::vector<Word> results(count * output_words());
  std::vector<Lanes> slots(count == 0 ? 0 : 1 + 64 * input_words_ + gates_.size());
  for (std::size_t first = 0; first < count; first += 64 * lane_words) {
    const std::size_t batch = std::min(count - first, 64 * lane_words);
    auto slot = slots.begin() + 1;
    for (std::size_t word = 0; word < input_words_; ++word) {
      Square square{};
      for (std::size_t r = 0; r < batch; ++r) {
        square[r % 64][r / 64] = rows[(first + r) * input_words_ + word];
      }
      transpose(square);
      slot = std::copy(square.begin(), square.end(), slot);
    }
    for (const Gate& gate : gates_) {
      Lanes a = read_lanes(slots, gate.left);
      const Lanes b = read_lanes(slots, gate.right);
      if (gate.kind == Gate::Kind::And) {
        for (std::size_t k = 0; k < lane_words; ++k) a[k] &= b[k];
      } else {
        for (std::size_t k = 0; k < lane_words; ++k) a[k] ^= b[k];
      }
      *slot++ = a;
    }
    for (std::size_t word = 0; word < output_words(); ++word) {
      Square square{};
      for (std::size_t i = 0; i < 64 && 64 * word + i < outputs_.size(); ++i) {
        square[i] = read_lanes(slots, outputs_[64 * word + i]);
      }
      transpose(square);
      for (std::size_t r = 0; r < batch; ++r) {
        results[(first + r) * output_words() + word] = square[r % 64][r / 64];
      }
    }
  }
  return results;
}

}  // namespace winproof

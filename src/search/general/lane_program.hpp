// Bit slicing (Biham, 1997): runs a circuit on up to 64 inputs at once, one in each bit (lane) of a
// word. Unlike the kernel's Program, it is made for the few inputs of one step of a depth-first
// search.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trusted/kernel/core/blast.hpp"

namespace winproof::general {

inline void append(Wires& wires, const Wires& more) {
  wires.insert(wires.end(), more.begin(), more.end());
}
inline void pad_to_words(Wires& wires) { wires.resize(64 * words_for(wires.size()), Wire::False); }

// Turns terms into the circuit of a LaneProgram.
struct LaneBuilder {
  // Gives each bit of the variables an input.
  Wires declare(std::span<const Term> variables);
  Wires wires(std::span<const Term> terms);

  Circuit circuit;
  Blaster blaster{circuit, Blaster::Mode::Evaluate};
};

class LaneProgram {
 public:
  LaneProgram() = default;
  LaneProgram(const Circuit& circuit, const Wires& inputs, const Wires& outputs);

  std::size_t gate_count() const { return operands_.size(); }

  void set_input(std::size_t index, Word lanes) { store(1 + index, lanes); }
  // Gives every lane these bits as its first inputs.
  void broadcast(std::span<const Word> words, std::size_t width) {
    for (std::size_t bit = 0; bit < width; ++bit) {
      set_input(bit, Word{0} - ((words[bit / 64] >> (bit % 64)) & 1U));
    }
  }
  void run();
  Word output(std::size_t index) const { return values_[outputs_[index]]; }

  // Writes the outputs of each of the first `lanes` lanes as a row. Rows begin `stride` words
  // apart.
  void write_rows(std::size_t lanes, std::span<Word> rows, std::size_t stride) const;

 private:
  struct Operands {
    std::uint32_t left;
    std::uint32_t right;
  };
  struct Run {
    Gate::Kind kind;
    std::size_t end;
  };

  void store(std::size_t slot, Word lanes) {
    values_[2 * slot] = lanes;
    values_[2 * slot + 1] = ~lanes;
  }

  std::size_t first_gate_ = 0;  // slot 0 is false, then come the inputs, then the gates
  std::vector<Word> values_;    // of each slot, and of its negation
  std::vector<Operands> operands_;
  std::vector<Run> runs_;               // of gates of one kind
  std::vector<std::uint32_t> outputs_;  // padded to whole words
};

}  // namespace winproof::general

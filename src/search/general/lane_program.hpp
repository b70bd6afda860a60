// Bit slicing (Biham, 1997): runs a circuit on up to 64 inputs at once, one in each bit (lane) of a
// word. Unlike the kernel's Program, it is made for the few inputs of one step of a depth-first
// search.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trusted/kernel/core/bits.hpp"
#include "trusted/kernel/core/circuit.hpp"

namespace winproof::general {

class LaneProgram {
 public:
  LaneProgram() = default;
  LaneProgram(const Circuit& circuit, const Wires& inputs, const Wires& outputs);

  std::size_t gate_count() const { return operands_.size(); }

  void set_input(std::size_t index, Word lanes) { store(1 + index, lanes); }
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

// Runs a circuit on many rows at once, one row in each bit of a machine word.
#pragma once

#include <span>
#include <vector>

#include "trusted/kernel/core/bits.hpp"
#include "trusted/kernel/core/circuit.hpp"

namespace winproof {

class Program {
 public:
  Program() = default;

  // Bit i of an input row feeds inputs[i], or nothing if that is Wire::False. Bit i of an output
  // row is outputs[i]. Rows are padded to whole words.
  Program(const Circuit& circuit, const Wires& inputs, const Wires& outputs);

  std::size_t output_words() const { return words_for(outputs_.size()); }

  // Thread-safe.
  std::vector<Word> run(std::span<const Word> rows) const;

 private:
  // Wires are renumbered: slot 0 is false, then come the inputs, then the gates.
  std::size_t input_words_ = 0;
  std::vector<Gate> gates_;
  Wires outputs_;
};

}  // namespace winproof

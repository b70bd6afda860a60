// Bit-blasting: the one definition of what each operator means. SAT queries, the evaluation of a
// single term and the batch evaluation of rules all go through it.
#pragma once

#include "trusted/kernel/core/circuit.hpp"
#include "trusted/kernel/core/term.hpp"

namespace winproof {

class Blaster {
 public:
  enum class Mode : std::uint8_t {
    Query,     // unbound variables, witnesses and atoms become inputs
    Evaluate,  // every variable and Win atom must be bound, and Connected is computed
  };

  Blaster(Circuit& circuit, Mode mode) : circuit_(circuit), mode_(mode) {}

  void bind(Term term, Wires wires);
  void bind(Term term, const Bits& value);

  // Least significant bit first.
  const Wires& blast(Term term);
  // For a term whose variables are all bound to values.
  Bits value(Term term);
  const TermMap<Wires>& blasted() const { return wires_; }

 private:
  Wires blast_node(const TermNode& node);

  Circuit& circuit_;
  Mode mode_;
  TermMap<Wires> wires_;
};

// The value of a term without Win atoms, given the values of its variables.
Bits evaluate(Term term, std::span<const Term> variables, std::span<const Bits> values);

}  // namespace winproof

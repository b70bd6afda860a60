// A lemma in the one form that a strategy can cite:
//
//   for all p, v:   H(p, v) => G1(q1(p, v)) => ... => Gk(qk(p, v)) => G(p)
//
// where p is a position, H and the qi hold no Win, and each G is the term of an aim. Other forms
// are brought into this one by a proof in the calculus.
#pragma once

#include <span>
#include <vector>

#include "trusted/kernel/core/aim.hpp"
#include "trusted/kernel/core/program.hpp"

namespace winproof {

class Citation {
 public:
  // Rejects a formula of another form.
  Citation(const Game& game, const Formula& formula);

  Aim conclusion() const { return conclusion_; }
  std::span<const Aim> premises() const { return premises_; }
  // The values v travel as one bit-vector, with the first variable lowest.
  std::size_t value_width() const { return value_width_; }

  // From rows of p and v to rows of H, q1, ..., qk. Each part fills whole words. Thread-safe.
  std::vector<Word> evaluate(std::span<const Word> rows) const { return program_.run(rows); }

 private:
  Aim conclusion_;
  std::vector<Aim> premises_;
  std::size_t value_width_ = 0;
  Program program_;
};

}  // namespace winproof

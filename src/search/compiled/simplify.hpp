// Constant folding. The kernel never simplifies a term, so that equal terms are written alike;
// search may, and needs to where it puts a constant for a move or for a known condition.
#pragma once

#include <span>

#include "trusted/kernel/core/term.hpp"

namespace winproof::compiled {

class Simplifier {
 public:
  // The results live in `into`, wherever the terms do.
  explicit Simplifier(Terms& into) : into_(into) {}

  // Puts `value`, a term of `into`, for `term`. Call it before any term is simplified.
  void replace(Term term, Term value) {
    image_.emplace(term, value);
    seen_.insert(term);
  }
  void replace(std::span<const Term> terms, std::span<const Term> values) {
    for (std::size_t i = 0; i < terms.size(); ++i) replace(terms[i], values[i]);
  }

  Term operator()(Term term);
  std::vector<Term> operator()(std::span<const Term> terms);

 private:
  Terms& into_;
  TermMap<Term> image_;
  TermSet seen_;
};

// Whether the term is a constant that has `bit` in every place.
bool is_all(Term term, bool bit);

}  // namespace winproof::compiled

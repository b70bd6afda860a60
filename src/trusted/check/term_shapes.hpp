// Recognises what a term means as a whole: a constant, a sum that cannot wrap, a table, or bits
// laid side by side. The printer of statements says these in place of the operators that they are
// made of.
#pragma once

#include <optional>

#include "trusted/kernel/core/blast.hpp"

namespace winproof {

// Binds the variables of `pattern` so that it becomes `term`, if that can be done. `image` may hold
// earlier bindings.
bool matches(Term pattern, Term term, TermMap<Term>& image);

// Every method takes a subterm of the root.
class TermShapes {
 public:
  explicit TermShapes(Term root);

  std::size_t uses(Term term) const { return facts_.at(term).uses; }
  // It has no variable and no atom.
  bool is_constant(Term term) const { return facts_.at(term).constant; }
  Bits value(Term constant) { return blaster_.value(constant); }
  bool equals(Term term, Word number);

  // For a sum or a product: that it is less than 2 to the power of its width.
  bool is_exact(Term term) const { return facts_.at(term).exact; }
  // The same number, without the zeros that were put above it or cut from its top.
  Term unpadded(Term term) const { return facts_.at(term).unpadded; }
  // Terms whose sum is that of an exact sum.
  std::vector<Term> addends(Term sum) const;

  // A concatenation is `constant` plus each piece, shifted left by its offset.
  struct Pieces {
    Bits constant;
    std::vector<std::pair<std::size_t, Term>> others;
  };
  Pieces pieces(Term concatenation);

  // if key = k1 then v1 else if key = k2 then v2 ... else `otherwise`, all constants but the key
  struct Table {
    Term key;
    std::vector<std::pair<Bits, Bits>> entries;
    Bits otherwise;
  };
  std::optional<Table> table(Term term);

 private:
  struct Facts {
    std::size_t uses = 0;
    bool constant = false;
    bool exact = false;
    std::optional<Word> largest;  // absent if it may exceed 64 bits
    Term unpadded;
  };

  void learn(Term term);
  // Shared terms could make the walks quadratic. Past a limit, terms are printed as they stand.
  bool can_walk() { return ++walked_ < 1U << 22U; }

  TermMap<Facts> facts_;
  Circuit circuit_;
  Blaster blaster_{circuit_, Blaster::Mode::Evaluate};
  std::uint64_t walked_ = 0;
};

// Null if it exceeds 64 bits.
std::optional<Word> small_value(const Bits& value);

}  // namespace winproof

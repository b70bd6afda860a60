// A formula that is claimed to give the P-positions or the nim values of a heap game.
#pragma once

#include "trusted/games/heaps/expression.hpp"
#include "trusted/games/heaps/heap_game.hpp"

namespace winproof {

struct ClosedForm {
  bool gives_nim_values = false;
  Expression expression;
  std::size_t heap_count = 1;
  Word largest = ~Word{0};  // it speaks of heaps up to this

  // Where the form is undefined, it says nothing, and so is wrong.
  struct Says {
    Term defined;
    Term lost;  // for the player to move, beside the spare heap if the form gives nim values
  };
  Says at(std::span<const Term> heaps, Term spare) const;
  Term covers(std::span<const Term> heaps) const;

  // One sentence. `range` replaces the words for `largest`, if it is given.
  std::string text(std::string range = {}) const;
};

// What the calculus must prove of Win, over the game's own fields.
Formula closed_form_statement(const HeapRuleset& ruleset, const ClosedForm& form);

// Bouton's P-positions of misère Nim, for all the heaps that the model holds.
ClosedForm misere_nim_form(const HeapRuleset& ruleset);
// The same formula, on numbers.
bool misere_nim_lost(const Heaps& heaps);

}  // namespace winproof

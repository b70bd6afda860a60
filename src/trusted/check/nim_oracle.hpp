// Reads the outcome of heaps off a certificate's theorems.
#pragma once

#include <optional>
#include <span>

#include "trusted/games/heaps/heap_game.hpp"

namespace winproof {

struct HeapVerdict {
  bool mover_wins = false;
  std::optional<Word> nim_value;  // in normal play, from a table
};

// What decides heaps without a strategy: a table, or else Bouton's formula for misère Nim.
struct HeapFormula {
  HeapRules rules;
  const NimTable* table = nullptr;

  std::optional<HeapVerdict> verdict(const Heaps& heaps) const;
  // The first `most` of them, in the order of visit_moves(). The heaps must have a verdict.
  std::vector<HeapMove> winning_moves(const Heaps& heaps, std::size_t most) const;
};

// Whatever it relies on joins `rests_on`. The theorems must be about `ruleset`'s own game.
class HeapOracle {
 public:
  HeapOracle(const HeapRuleset& ruleset, std::span<const Theorem> theorems, Bases& rests_on);

  // The formula, if the theorems give one that decides these heaps.
  const HeapFormula* formula_for(const Heaps& heaps) const;
  // By the formula or a strategy. Rejects heaps that the theorems do not decide.
  HeapVerdict verdict(const Heaps& heaps) const;
  const NimTable* table() const { return formula_ ? formula_->table : nullptr; }

 private:
  const HeapRuleset& ruleset_;
  std::span<const Theorem> theorems_;
  Bases& rests_on_;
  std::optional<HeapFormula> formula_;
};

}  // namespace winproof

// What decides heaps without a strategy: a table, or Bouton's formula for misère Nim.
#pragma once

#include <optional>
#include <vector>

#include "trusted/kernel/heaps/closed_form.hpp"
#include "trusted/kernel/heaps/nim_values.hpp"

namespace winproof {

// The game or the table must outlive it.
class HeapFormula {
 public:
  explicit HeapFormula(const NimTable& table) : rules_(&table.rules), table_(&table) {}
  // Evaluates misere_nim_form(), the very form that was proved.
  explicit HeapFormula(const HeapGame& misere_nim);

  const NimTable* table() const { return table_; }
  std::optional<ImpartialValue> value(const Heaps& heaps) const;
  // The first `most` of them, in the order of visit_moves(). The heaps must have a value.
  std::vector<HeapMove> winning_moves(const Heaps& heaps, std::size_t most) const;

 private:
  void add_row(std::vector<Word>& rows, const Heaps& heaps) const;
  bool is_lost(const Heaps& heaps) const;
  std::vector<HeapMove> winning_nim_moves(const Heaps& heaps) const;

  const HeapRules* rules_;
  const NimTable* table_ = nullptr;
  const HeapGame* misere_nim_ = nullptr;
  Program bouton_;
};

}  // namespace winproof

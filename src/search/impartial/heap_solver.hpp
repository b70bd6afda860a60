// Decides many positions of one heap game at once, by the cheapest sound means.
#pragma once

#include <memory>

#include "search/impartial/labeller.hpp"
#include "search/impartial/table_search.hpp"
#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/kernel/heaps/heap_formula.hpp"

namespace winproof {

// The same game, in a model that holds all these positions.
std::unique_ptr<HeapRuleset> ruleset_for_heaps(const HeapRuleset& game,
                                               std::span<const Heaps> rows);

// In normal play by nim values. In misère play by a table if heaps stay single, by Bouton's formula
// for large Nim, and otherwise by labelling every sum.
class HeapSolver {
 public:
  // It can decide `rows` and whatever they lead to. The model must hold them.
  HeapSolver(const HeapRuleset& game, std::span<const Heaps> rows, const Budget& budget);

  HeapSolver(const HeapSolver&) = delete;
  HeapSolver& operator=(const HeapSolver&) = delete;

  // A labelling covers just the heaps that this was asked about.
  ImpartialValue verdict(const Heaps& heaps);
  // The heaps after a winning move, if there is one.
  std::optional<Heaps> winning_move(const Heaps& heaps);
  bool labels() const { return labeller_ != nullptr; }
  void write(CertificateWriter& writer) const;

 private:
  Position position_of(const Heaps& heaps) const;

  const HeapRuleset& game_;
  const Budget& budget_;
  std::optional<FoundTable> table_;
  std::optional<HeapFormula> formula_;
  std::unique_ptr<Labeller> labeller_;
};

// Whether play from the heaps has so few positions that a labelling costs next to nothing.
bool is_small_game(const HeapRuleset& game, const Heaps& heaps);

}  // namespace winproof

#include "trusted/kernel/heaps/heap_formula.hpp"

namespace winproof {
namespace {

constexpr Limit heap_moves{"moves to try among the heaps", 1U << 24U};

// A lost position of Nim has an XOR of 0 or 1, so two sizes are all that a heap can go to.
std::vector<HeapMove> nim_candidates(const Heaps& heaps) {
  Word sum = 0;
  for (const Word heap : heaps) sum ^= heap;
  std::vector<HeapMove> moves;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    for (const Word left : {heaps[i] ^ sum, heaps[i] ^ sum ^ 1}) {
      if (left < heaps[i]) moves.push_back({i, heaps[i] - left, 0});
    }
  }
  return moves;
}

}  // namespace

HeapFormula::HeapFormula(const HeapGame& misere_nim)
    : rules_(&misere_nim.heap_rules()),
      misere_nim_(&misere_nim),
      bouton_(form_program(misere_nim_form(misere_nim))) {}

// Empty heaps fill the row, since they change nothing.
void HeapFormula::add_row(std::vector<Word>& rows, const Heaps& heaps) const {
  rows.insert(rows.end(), heaps.begin(), heaps.end());
  rows.resize(rows.size() + misere_nim_->heap_count() + 1 - heaps.size());
}

std::optional<ImpartialValue> HeapFormula::value(const Heaps& heaps) const {
  if (table_ != nullptr) {
    const std::optional<Word> entry = table_->value(heaps);
    if (!entry) return std::nullopt;
    return ImpartialValue{*entry != 0, table_->has_nim_values() ? entry : std::nullopt};
  }
  // The form speaks only of the heaps that the model holds.
  if (!misere_nim_->position_of(heaps)) return std::nullopt;
  std::vector<Word> row;
  add_row(row, heaps);
  return ImpartialValue{bouton_.run(row)[0] != form_loses, std::nullopt};
}

bool HeapFormula::is_lost(const Heaps& heaps) const {
  const std::optional<ImpartialValue> known = value(heaps);
  require(known.has_value(), "the theorems do not decide a move");
  return !known->mover_wins;
}

std::vector<HeapMove> HeapFormula::winning_nim_moves(const Heaps& heaps) const {
  std::vector<HeapMove> moves = nim_candidates(heaps);
  if (table_ != nullptr) {
    std::erase_if(moves, [&](const HeapMove& move) { return !is_lost(heaps_after(heaps, move)); });
    return moves;
  }
  std::vector<Word> rows;
  for (const HeapMove& move : moves) add_row(rows, heaps_after(heaps, move));
  const std::vector<Word> said = bouton_.run(rows);
  std::vector<HeapMove> winning;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (said[i] == form_loses) winning.push_back(moves[i]);
  }
  return winning;
}

// A move wins just if the heaps that it leaves are lost.
std::vector<HeapMove> HeapFormula::winning_moves(const Heaps& heaps, std::size_t most) const {
  require(value(heaps).has_value(), "the theorems do not decide the heaps");
  std::vector<HeapMove> moves;
  if (rules_->is_nim()) {
    moves = winning_nim_moves(heaps);
    moves.resize(std::min(moves.size(), most));
    return moves;
  }
  const std::optional<Period>& period = table_->period;
  std::uint64_t tried = 0;
  visit_moves(*rules_, heaps, [&](const HeapMove& move) {
    heap_moves.check(++tried);
    if (is_lost(heaps_after(heaps, move))) moves.push_back(move);
    if (moves.size() >= most) return Onward::Stop;
    // Past one period, a split has the value of one with a smaller part. If none won, none will.
    const bool won =
        !moves.empty() && moves.back().heap == move.heap && moves.back().take == move.take;
    const bool repeats = period && move.part >= period->start + period->length;
    return repeats && !won ? Onward::SkipLargerParts : Onward::Continue;
  });
  return moves;
}

}  // namespace winproof

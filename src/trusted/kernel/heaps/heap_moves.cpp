#include "trusted/kernel/heaps/heap_moves.hpp"

namespace winproof {

Heaps heaps_after(Heaps heaps, const HeapMove& move) {
  if (move.heap == heaps.size()) return {heaps.at(0) - move.take, heaps.at(1) - move.take};
  heaps.at(move.heap) -= move.take + move.part;
  if (move.part > 0)
    heaps.insert(heaps.begin() + static_cast<std::ptrdiff_t>(move.heap), move.part);
  return heaps;
}

void visit_moves(const HeapRules& rules, const Heaps& heaps,
                 const std::function<Onward(const HeapMove&)>& visit) {
  for (std::size_t heap = 0; heap < heaps.size() + (rules.diagonal ? 1 : 0); ++heap) {
    const Word size = heap < heaps.size() ? heaps[heap] : std::ranges::min(heaps);
    for (const HeapRules::Take& take : rules.takes) {
      for (Word count = take.least; count <= std::min(take.most, size); ++count) {
        const Word rest = size - count;
        const bool whole = rest == 0 ? take.leave_none : take.leave_one;
        if (whole && visit({heap, count, 0}) == Onward::Stop) return;
        if (rest == 0) break;
        const Word parts = take.leave_two ? (rest - (rules.unequal ? 1 : 0)) / 2 : 0;
        for (Word part = 1; part <= parts; ++part) {
          const Onward onward = visit({heap, count, part});
          if (onward == Onward::Stop) return;
          if (onward == Onward::SkipLargerParts) break;
        }
      }
    }
  }
}

Heaps multiset_of(Heaps heaps) {
  std::erase(heaps, 0);
  std::ranges::sort(heaps, std::greater());
  return heaps;
}

bool next_heaps(Heaps& heaps, Word largest) {
  for (std::size_t i = heaps.size(); i-- > 0; heaps[i] = 0) {
    if (heaps[i]++ < largest) return true;
  }
  return false;
}

std::string heaps_text(const Heaps& heaps) {
  std::string text;
  for (const Word heap : heaps) text += (text.empty() ? "" : ",") + std::to_string(heap);
  return text;
}

}  // namespace winproof

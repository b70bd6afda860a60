// Solves a heap game over whole lists of heaps. It knows nothing of XOR, periods or the game's
// model.
#pragma once

#include <map>
#include <set>

#include "trusted/games/heaps/heap_rules.hpp"

namespace winproof::testing {

class PlainHeapGame {
 public:
  explicit PlainHeapGame(HeapRules rules) : rules_(std::move(rules)) {}

  // Each is sorted.
  std::set<Heaps> options(const Heaps& heaps) const {
    std::set<Heaps> all;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      for (const HeapRules::Take& take : rules_.takes) {
        for (Word count = take.least; count <= take.most && count <= heaps[i]; ++count) {
          const Word rest = heaps[i] - count;
          for (Word part = 0; 2 * part <= rest; ++part) {
            if (!allows(take, rest, part)) continue;
            Heaps after = heaps;
            after[i] = rest - part;
            after.push_back(part);
            all.insert(sorted(after));
          }
        }
      }
    }
    for (Word count = 1; rules_.diagonal && heaps.size() == 2; ++count) {
      if (count > std::min(heaps[0], heaps[1])) break;
      all.insert(sorted({heaps[0] - count, heaps[1] - count}));
    }
    return all;
  }

  // The nim value; in misère play, 0 for P and 1 for N.
  Word value(const Heaps& heaps) {
    if (const auto known = values_.find(heaps); known != values_.end()) return known->second;
    std::set<Word> seen;
    for (const Heaps& after : options(heaps)) seen.insert(value(after));
    Word least = 0;
    while (seen.contains(least)) ++least;
    if (rules_.misere) least = seen.empty() || least > 0 ? 1 : 0;
    return values_[heaps] = least;
  }

  // Without the empty heaps.
  static Heaps sorted(Heaps heaps) {
    std::erase(heaps, 0);
    std::ranges::sort(heaps);
    return heaps;
  }

 private:
  bool allows(const HeapRules::Take& take, Word rest, Word part) const {
    if (part == 0) return rest == 0 ? take.leave_none : take.leave_one;
    return take.leave_two && (!rules_.unequal || 2 * part != rest);
  }

  HeapRules rules_;
  std::map<Heaps, Word> values_;
};

}  // namespace winproof::testing

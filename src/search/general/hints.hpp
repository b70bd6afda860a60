// Moves that someone else says to play. They only order the search, so a wrong one costs time.
#pragma once

#include <vector>

#include "search/general/results.hpp"

namespace winproof::general {

struct HintCounts {
  std::uint64_t rows = 0;
  std::uint64_t followed = 0;  // the strategy plays the move
  std::uint64_t failed = 0;    // the strategy comes there, and the move is illegal or too weak
};

// A hint is kept as the position that its move leads to. It then still applies when lemmas have
// replaced both positions by their mirror images.
class Hints {
 public:
  using Row = std::span<const Word>;
  using Mark = std::uint32_t;

  explicit Hints(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  static Mark mark_of(Row child) { return static_cast<Mark>(Key::of(child, 0).check >> 32U) | 1U; }

  // An empty `child` stands for an illegal move. Of two hints for a position, the first counts.
  void add(Row position, Row child);

  void prefetch(Row position) const { __builtin_prefetch(&slots_[key_of(position) & mask()]); }
  // The mark of the hinted child, or one that no child has.
  std::optional<Mark> find(Row position) const {
    const Slot& slot = slots_[slot_of(key_of(position))];
    return slot.key == 0 ? std::nullopt : std::optional(slot.child);
  }

  // Each hint counts once in each way.
  void count_use(Row position, bool followed, HintCounts& counts);

 private:
  struct Slot {
    Word key = 0;
    Mark child = 0;
    std::array<bool, 2> counted = {};
  };

  static Word key_of(Row position) { return std::max<Word>(Key::of(position, 0).check, 1); }
  std::size_t mask() const { return slots_.size() - 1; }
  std::size_t slot_of(Word key) const {
    std::size_t slot = key & mask();
    while (slots_[slot].key != 0 && slots_[slot].key != key) slot = (slot + 1) & mask();
    return slot;
  }

  std::size_t most_bytes_;
  std::size_t size_ = 0;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace winproof::general

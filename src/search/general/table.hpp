// The transposition table. It grows up to a bound, and then forgets what was cheapest to learn, as
// in the replacement by subtree size of Breuker, Uiterwijk and van den Herik (1994).
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "trusted/kernel/core/bits.hpp"

namespace winproof::general {

// What is known of a position, in a contest that exactly one player wins.
struct Estimate {
  // Proof numbers: how hard it looks for each player to win. Once that is settled, the winner's is
  // 0 and the other is the size of the proof as a tree.
  std::array<float, 2> cost = {};
  float work = 0;  // the expansions spent on it

  bool settled() const { return cost[0] == 0 || cost[1] == 0; }
};

class Table {
 public:
  explicit Table(std::size_t most_bytes);

  void prefetch(Word key) const { __builtin_prefetch(&slots_[key & mask_]); }
  std::optional<Estimate> find(Word key) const;
  // Keeps about four digits of each number. The work must be positive.
  void store(Word key, const Estimate& estimate);

  // It keeps the size that it has, if that is more.
  void shrink_bound(std::size_t most_bytes);

 private:
  struct Slot {
    Word key = 0;
    Word packed = 0;  // the work is in the highest bits; 0 if the slot is empty
  };

  void place(const Slot& slot);

  std::size_t most_slots_ = 0;
  std::size_t mask_;
  std::size_t size_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace winproof::general

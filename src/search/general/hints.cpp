#include "search/general/hints.hpp"

#include <utility>

namespace winproof::general {

void Hints::add(Row position, Row child) {
  const Word key = key_of(position);
  Slot& slot = slots_[slot_of(key)];
  if (slot.key != 0) return;
  slot = {key, child.empty() ? 0 : mark_of(child)};
  if (3 * ++size_ < 2 * slots_.size()) return;
  if (3 * slots_.size() * sizeof(Slot) > most_bytes_) {
    throw LimitReached("limit reached: the hints need more --memory");
  }
  for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (old.key != 0) slots_[slot_of(old.key)] = old;
  }
}

void Hints::count_use(Row position, bool followed, HintCounts& counts) {
  if (std::exchange(slots_[slot_of(key_of(position))].counted[followed ? 1 : 0], true)) return;
  ++(followed ? counts.followed : counts.failed);
}

}  // namespace winproof::general

#include "search/general/table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace winproof::general {
namespace {

// A key lies in one of this many slots, from the one that it selects.
constexpr std::size_t probe_window = 12;
constexpr std::size_t least_slots = 1U << 8U;

// A float that is not negative, as its exponent and the top 13 bits of its mantissa.
constexpr unsigned number_bits = 21;
constexpr unsigned dropped_bits = 31 - number_bits;

Word pack(float number, unsigned field) {
  return Word{std::bit_cast<std::uint32_t>(number) >> dropped_bits} << (field * number_bits);
}

float unpack(Word packed, unsigned field) {
  const Word bits = (packed >> (field * number_bits)) & ((Word{1} << number_bits) - 1);
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits << dropped_bits));
}

}  // namespace

Table::Table(std::size_t most_bytes) : mask_(least_slots - 1), slots_(least_slots + probe_window) {
  shrink_bound(most_bytes);
}

// While it doubles, the table takes half as much again.
void Table::shrink_bound(std::size_t most_bytes) {
  most_slots_ = std::bit_floor(std::max(most_bytes / sizeof(Slot) / 3 * 2, mask_ + 1));
}

std::optional<Estimate> Table::find(Word key) const {
  for (const Slot& slot : std::span(slots_).subspan(key & mask_, probe_window)) {
    if (slot.packed == 0) break;
    if (slot.key != key) continue;
    return Estimate{{unpack(slot.packed, 0), unpack(slot.packed, 1)}, unpack(slot.packed, 2)};
  }
  return std::nullopt;
}

void Table::place(const Slot& slot) {
  Slot* cheapest = &slots_[slot.key & mask_];
  for (Slot& other : std::span(cheapest, probe_window)) {
    if (other.packed == 0 || other.key == slot.key) {
      cheapest = &other;
      break;
    }
    if (other.packed < cheapest->packed) cheapest = &other;
  }
  if (cheapest->packed == 0) ++size_;
  *cheapest = slot;
}

void Table::store(Word key, const Estimate& estimate) {
  place({key, pack(estimate.cost[0], 0) | pack(estimate.cost[1], 1) | pack(estimate.work, 2)});
  const std::size_t slot_count = mask_ + 1;
  if (2 * size_ < slot_count || slot_count == most_slots_) return;
  const auto old = std::exchange(slots_, std::vector<Slot>(2 * slot_count + probe_window));
  mask_ = 2 * slot_count - 1;
  size_ = 0;
  for (const Slot& slot : old) {
    if (slot.packed != 0) place(slot);
  }
}

}  // namespace winproof::general

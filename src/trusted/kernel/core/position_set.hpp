// Distinct positions, numbered in the order of insertion.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "trusted/kernel/core/bits.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof {

class PositionSet {
 public:
  using Row = std::span<const Word>;

  explicit PositionSet(std::size_t position_width)
      : width_(position_width), words_(words_for(position_width)) {}

  std::size_t position_width() const { return width_; }
  std::size_t size() const { return size_; }
  Row rows(std::size_t first, std::size_t count) const {
    return Row(rows_).subspan(first * words_, count * words_);
  }
  Row row(std::size_t index) const { return rows(index, 1); }
  Bits at(std::size_t index) const { return {width_, row(index)}; }

  std::optional<std::size_t> find(Row position) const {
    const std::uint32_t entry = slots_[probe(position)];
    return entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
  }

  // False if the position was there already.
  bool insert(Row position) {
    require(position.size() == words_ && (width_ % 64 == 0 || position.back() >> width_ % 64 == 0),
            "a position has the wrong width");
    const std::size_t slot = probe(position);
    if (slots_[slot] != 0) return false;
    limits::positions.check(size_ + 1);
    rows_.insert(rows_.end(), position.begin(), position.end());
    slots_[slot] = static_cast<std::uint32_t>(++size_);
    if (2 * size_ > slots_.size()) grow();
    return true;
  }

 private:
  // The slot that holds the position, or the empty one where it belongs.
  std::size_t probe(Row position) const {
    Word hash = 0;
    for (const Word word : position) {
      hash = (hash ^ word ^ word >> 32U) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 32U;
    }
    std::size_t slot = hash & (slots_.size() - 1);
    while (slots_[slot] != 0 && !std::ranges::equal(row(slots_[slot] - 1), position)) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::size_t i = 0; i < size_; ++i) {
      slots_[probe(row(i))] = static_cast<std::uint32_t>(i + 1);
    }
  }

  std::size_t width_;
  std::size_t words_;
  std::size_t size_ = 0;
  std::vector<Word> rows_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(4);  // 0, or a number plus 1
};

}  // namespace winproof

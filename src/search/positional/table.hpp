// A growing map from well-mixed 64-bit keys to numbers other than 0.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace winproof::positional {

class Table {
 public:
  // 0 if the key is absent.
  std::uint32_t find(std::uint64_t key) const { return entries_[slot(key)].value; }

  void insert(std::uint64_t key, std::uint32_t value) {
    entries_[slot(key)] = {key, value};
    if (10 * ++size_ <= 7 * entries_.size()) return;
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.value != 0) entries_[slot(entry.key)] = entry;
    }
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t value = 0;
  };

  std::size_t slot(std::uint64_t key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t at = key & mask;
    while (entries_[at].value != 0 && entries_[at].key != key) at = (at + 1) & mask;
    return at;
  }

  std::vector<Entry> entries_ = std::vector<Entry>(1024);
  std::size_t size_ = 0;
};

}  // namespace winproof::positional

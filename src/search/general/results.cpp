#include "search/general/results.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <new>

namespace winproof::general {

// Pages that are never touched cost nothing, so the whole range is reserved at once.
Results::Results(std::size_t most_bytes) {
  const std::size_t buckets = std::max<std::size_t>(most_bytes / (ways * sizeof(Word)), 16);
  const auto bits = static_cast<unsigned>(std::bit_width(buckets)) - 1;
  spread_bits_ = std::min(bits, 14U);
  most_check_bits_ = bits - spread_bits_;
  const std::size_t bytes = slot_count(most_check_bits_) * sizeof(Word);
  void* range = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) throw std::bad_alloc();
  madvise(range, bytes, MADV_HUGEPAGE);
  slots_ = static_cast<Word*>(range);
}

Results::~Results() { munmap(slots_, slot_count(most_check_bits_) * sizeof(Word)); }

// No entry moves down, so it is safe to go from the top.
void Results::grow_if_wanted() {
  if (!wants_to_grow()) return;
  const std::size_t old_buckets = slot_count(check_bits_) / ways;
  check_bits_ = std::min(check_bits_ + 2, most_check_bits_);
  for (std::size_t index = old_buckets; index-- > 0;) {
    std::array<Word, ways> entries{};
    std::swap_ranges(entries.begin(), entries.end(), slots_ + ways * index);
    for (const Word entry : entries) {
      if (entry == 0) break;
      Word* const target = bucket({entry, index});
      *std::find(target, target + ways, 0) = entry;
    }
  }
}

}  // namespace winproof::general

// Who wins each settled position, at 8 bytes an entry, for threads to share without locks.
//
//   63                             8 7      1   0
//   [ check: 56 bits of one hash    ][ work ][winner]
//
// A bucket of four is chosen by the top bits of the check and 14 bits of a second hash, so a key
// has 70 bits in effect, and the table can still grow in place. A full bucket forgets its least
// work.
#pragma once

#include <atomic>
#include <bit>
#include <optional>
#include <span>

#include "trusted/kernel/core/game.hpp"

namespace winproof::general {

struct Key {
  Word check = 0;
  Word spread = 0;

  // Both halves of a product, as in Wang Yi's wyhash.
  static Word mix(Word word, Word factor) {
    const __uint128_t product = __uint128_t{word} * factor;
    return static_cast<Word>(product) ^ static_cast<Word>(product >> 64U);
  }
  static Key of(std::span<const Word> position, Word salt) {
    Key key{salt ^ 0x243f6a8885a308d3U, salt ^ 0x13198a2e03707344U};
    for (const Word word : position) {
      key = {mix(key.check ^ word, 0x9e3779b97f4a7c15U),
             mix(key.spread ^ word, 0xbf58476d1ce4e5b9U)};
    }
    return key;
  }
};

struct Settled {
  Player winner;
  unsigned work;  // twice the logarithm of the expansions that it took, roughly

  static unsigned work_of(std::uint64_t expansions) {
    const auto square = static_cast<float>(expansions) * static_cast<float>(expansions);
    return std::min((std::bit_cast<unsigned>(square + 1) >> 23U) - 126, 127U);
  }
  float expansions() const { return static_cast<float>(Word{1} << ((work - 1) / 2)); }
};

class Results {
 public:
  explicit Results(std::size_t most_bytes);
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  ~Results();

  void prefetch(const Key& key) const { __builtin_prefetch(bucket(key)); }

  std::optional<Settled> find(const Key& key) const {
    Word found = 0;
    for (Word& slot : std::span<Word, ways>(bucket(key), ways)) {
      const Word entry = std::atomic_ref(slot).load(std::memory_order_relaxed);
      found = (entry ^ key.check) >> 8U == 0 ? entry : found;
    }
    if (found == 0) return std::nullopt;
    return Settled{static_cast<Player>(found & 1U), work_in(found)};
  }

  void store(const Key& key, const Settled& result) {
    Word* cheapest = nullptr;
    unsigned least = ~0U;
    for (Word& slot : std::span<Word, ways>(bucket(key), ways)) {
      const Word entry = std::atomic_ref(slot).load(std::memory_order_relaxed);
      const unsigned worth = (entry ^ key.check) >> 8U == 0 ? 0 : 1 + work_in(entry);
      cheapest = worth < least ? &slot : cheapest;
      least = std::min(least, worth);
    }
    const Word entry = key.check >> 8U << 8U | result.work << 1U | index_of(result.winner);
    std::atomic_ref(*cheapest).store(entry, std::memory_order_relaxed);
  }

  // Threads report their stores in batches.
  void count_stores(std::size_t count) { stores_.fetch_add(count, std::memory_order_relaxed); }
  bool wants_to_grow() const {
    return check_bits_ < most_check_bits_ && 2 * stores_.load() > slot_count(check_bits_);
  }
  // No other thread may use the table meanwhile.
  void grow_if_wanted();

 private:
  static constexpr std::size_t ways = 4;

  static unsigned work_in(Word entry) { return static_cast<unsigned>(entry >> 1U) & 127U; }
  std::size_t slot_count(unsigned check_bits) const { return ways << (check_bits + spread_bits_); }
  Word* bucket(const Key& key) const {
    const Word high = key.check >> 1U >> (63 - check_bits_);
    return slots_ + ways * (high << spread_bits_ | (key.spread & ((Word{1} << spread_bits_) - 1)));
  }

  unsigned spread_bits_;
  unsigned check_bits_ = 0;
  unsigned most_check_bits_;
  Word* slots_;
  alignas(64) std::atomic<std::size_t> stores_ = 0;
};

}  // namespace winproof::general

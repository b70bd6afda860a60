// The live clauses of an LRAT proof, by number. Its size follows their count, not their numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "sat/drat/variables.hpp"

namespace winproof::drat {

// Its literals follow it in memory.
struct LiveClause {
  std::int64_t id;
  LiveClause* next;  // in the same bucket
  std::uint32_t size;
  std::uint32_t serial;  // its place among all clauses added, from 1

  std::span<const Code> literals() const { return {reinterpret_cast<const Code*>(this + 1), size}; }
};

class ClauseTable {
 public:
  ClauseTable() = default;
  ClauseTable(const ClauseTable&) = delete;
  ClauseTable& operator=(const ClauseTable&) = delete;
  ~ClauseTable() {
    for_each([](LiveClause& clause) { operator delete(&clause); });
  }

  const LiveClause* find(std::int64_t id) const {
    const LiveClause* clause = buckets_[bucket(id)];
    while (clause != nullptr && clause->id != id) clause = clause->next;
    return clause;
  }

  const LiveClause& insert(std::int64_t id, std::span<const Code> literals) {
    if (++live_ > buckets_.size() / 8) grow();
    auto* clause = new (operator new(sizeof(LiveClause) + literals.size_bytes()))
        LiveClause{id, nullptr, static_cast<std::uint32_t>(literals.size()), ++added_};
    std::copy(literals.begin(), literals.end(), reinterpret_cast<Code*>(clause + 1));
    link(*clause);
    literals_ += clause->size;
    return *clause;
  }

  // False if there is no such clause.
  bool erase(std::int64_t id) {
    LiveClause** slot = &buckets_[bucket(id)];
    while (*slot != nullptr && (*slot)->id != id) slot = &(*slot)->next;
    LiveClause* const clause = *slot;
    if (clause == nullptr) return false;
    *slot = clause->next;
    --live_;
    literals_ -= clause->size;
    operator delete(clause);
    return true;
  }

  std::size_t literals() const { return literals_; }

  template <typename Visit>
  void for_each(Visit visit) const {
    walk(buckets_, visit);
  }

 private:
  // Neighbouring numbers get neighbouring buckets, as hints tend to be close together.
  std::size_t bucket(std::int64_t id) const {
    const auto number = static_cast<std::uint64_t>(id);
    return (number + ((number >> bits_) * 0x9E3779B97F4A7C15U >> 32U)) & (buckets_.size() - 1);
  }

  void link(LiveClause& clause) {
    LiveClause*& first = buckets_[bucket(clause.id)];
    clause.next = first;
    first = &clause;
  }

  void grow() {
    std::vector<LiveClause*> old(2 * buckets_.size());
    old.swap(buckets_);
    ++bits_;
    walk(old, [&](LiveClause& clause) { link(clause); });
  }

  // `visit` may free or relink its clause.
  template <typename Visit>
  static void walk(const std::vector<LiveClause*>& buckets, Visit visit) {
    for (LiveClause* next : buckets) {
      while (LiveClause* const clause = next) {
        next = clause->next;
        visit(*clause);
      }
    }
  }

  unsigned bits_ = 8;
  std::vector<LiveClause*> buckets_ = std::vector<LiveClause*>(std::size_t{1} << bits_);
  std::size_t live_ = 0;
  std::size_t literals_ = 0;
  std::uint32_t added_ = 0;
};

}  // namespace winproof::drat

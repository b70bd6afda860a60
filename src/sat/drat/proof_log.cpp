#include "sat/drat/proof_log.hpp"

#include <algorithm>

#include "sat/drat/dimacs.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof::drat {
namespace {

// Three words or more for each nonempty clause keep clause numbers within 30 bits too.
constexpr Limit arena_words{"words of DRAT proof in memory", (1U << 31U) - 1};

std::uint32_t scramble(Code code) {
  const std::uint64_t product = code * 0x9E3779B97F4A7C15U;
  return static_cast<std::uint32_t>((product ^ product >> 29U) * 0xBF58476D1CE4E5B9U >> 32U);
}

}  // namespace

ProofLog::ProofLog(const Cnf& cnf) {
  for_each_list(cnf.literals, [&](std::span<const Literal> literals) { add_lemma(literals); });
  originals_ = clauses();
}

void ProofLog::add_lemma(std::span<const Literal> literals) {
  const std::uint32_t hash = normalize(literals);
  arena_words.check(arena_.size() + Clause::header + current_.size());
  const auto place = static_cast<Place>(arena_.size());
  const auto id = static_cast<ClauseId>(entries_.size());
  arena_.push_back(static_cast<std::uint32_t>(current_.size()));
  arena_.push_back(id << 2U);
  arena_.insert(arena_.end(), current_.begin(), current_.end());
  entries_.push_back({place, current_.empty() ? 0 : current_[0], hash, 0});
  steps_.push_back({place & 0x7FFFFFFFU, 0});
  if (++live_ > buckets_.size()) grow_buckets();
  link(id);
}

bool ProofLog::remove(std::span<const Literal> literals) {
  const std::uint32_t hash = normalize(literals);
  ClauseId* id = &buckets_[hash & (buckets_.size() - 1)];
  while (*id != 0 && !matches(entries_[*id], hash)) id = &entries_[*id].next;
  if (*id == 0) return false;
  steps_.push_back({entries_[*id].place & 0x7FFFFFFFU, 1});
  *id = entries_[*id].next;
  --live_;
  return true;
}

// Drops repeated literals, and returns a hash that ignores their order.
std::uint32_t ProofLog::normalize(std::span<const Literal> literals) {
  for (const Code code : current_) in_current_[code] = 0;
  current_.clear();
  std::uint32_t hash = 0;
  for (const Literal literal : literals) {
    const Code code = variables_.code(literal);
    if (code >= in_current_.size()) in_current_.resize(2 * variables_.codes());
    if (in_current_[code] != 0) continue;
    in_current_[code] = 1;
    current_.push_back(code);
    hash += scramble(code);
  }
  return hash;
}

bool ProofLog::matches(const Entry& entry, std::uint32_t hash) {
  if (entry.hash != hash) return false;
  const Clause clause = at(entry.place);
  return clause.size() == current_.size() &&
         std::all_of(clause.begin(), clause.end(), [&](Code code) { return in_current_[code]; });
}

void ProofLog::link(ClauseId id) {
  ClauseId& first = buckets_[entries_[id].hash & (buckets_.size() - 1)];
  entries_[id].next = first;
  first = id;
}

void ProofLog::grow_buckets() {
  std::vector<ClauseId> old(4 * buckets_.size());
  old.swap(buckets_);
  for (ClauseId id : old) {
    while (id != 0) {
      const ClauseId next = entries_[id].next;
      link(id);
      id = next;
    }
  }
}

}  // namespace winproof::drat

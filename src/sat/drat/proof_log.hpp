// A formula and its DRAT proof in memory, with each deletion matched to a clause.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sat/drat/variables.hpp"
#include "trusted/kernel/core/lrat.hpp"

namespace winproof::drat {

// Where a clause starts in the arena. No clause starts at 0.
using Place = std::uint32_t;

// Dormant clauses are not in the formula at the moment. Core clauses are, and the refutation
// is known to use them.
enum class Status : std::uint8_t { Dormant, Spare, Core };

// A view of the arena's words: the size, the number with the status, then distinct literals.
class Clause {
 public:
  static constexpr std::uint32_t header = 2;

  explicit Clause(std::uint32_t* words) : words_(words) {}

  std::uint32_t size() const { return words_[0]; }
  ClauseId id() const { return words_[1] >> 2U; }
  Status status() const { return static_cast<Status>(words_[1] & 3U); }
  void set(Status status) const { words_[1] = id() << 2U | static_cast<std::uint32_t>(status); }
  Code* begin() const { return words_ + header; }
  Code* end() const { return begin() + size(); }
  Code& operator[](std::size_t index) const { return begin()[index]; }

 private:
  std::uint32_t* words_;
};

struct Step {
  Place place : 31;
  Place deletes : 1;
};

class ProofLog {
 public:
  explicit ProofLog(const Cnf& cnf);

  void add_lemma(std::span<const Literal> literals);
  // Removes one copy. False, with no effect, if there is none.
  bool remove(std::span<const Literal> literals);

  Clause at(Place place) { return Clause(&arena_[place]); }
  // The formula's clauses are the first steps.
  const std::vector<Step>& steps() const { return steps_; }
  const Variables& variables() const { return variables_; }
  ClauseId originals() const { return originals_; }
  ClauseId clauses() const { return static_cast<ClauseId>(entries_.size() - 1); }
  // The literal that was written first: propagation reorders them.
  Code pivot(ClauseId id) const { return entries_[id].pivot; }

 private:
  struct Entry {
    Place place = 0;
    Code pivot = 0;
    std::uint32_t hash = 0;
    ClauseId next = 0;  // in the same bucket
  };

  std::uint32_t normalize(std::span<const Literal> literals);
  bool matches(const Entry& entry, std::uint32_t hash);
  void link(ClauseId id);
  void grow_buckets();

  Variables variables_;
  std::vector<std::uint32_t> arena_{0};
  std::vector<Step> steps_;
  std::vector<Entry> entries_{Entry{}};
  std::vector<ClauseId> buckets_ = std::vector<ClauseId>(64);
  std::size_t live_ = 0;
  ClauseId originals_ = 0;
  std::vector<Code> current_;  // the clause last normalized
  std::vector<std::uint8_t> in_current_;
};

}  // namespace winproof::drat

// Nim values of heap games. The kernel computes every mex itself, so the evidence is only how far
// to go, a hint that saves time, and a period. docs/impartial.md argues each step.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// A move takes tokens from one heap, and leaves no heap, one or two in its place.
struct HeapRules {
  struct Take {
    Word least = 1;
    Word most = 1;
    bool leave_none = true;
    bool leave_one = true;
    bool leave_two = false;
    bool operator==(const Take&) const = default;
  };
  std::vector<Take> takes;
  bool unequal = false;   // Grundy's game: two parts must differ in size
  bool diagonal = false;  // Wythoff's game: Nim on two heaps, or take as many from both
  bool misere = false;

  bool operator==(const HeapRules&) const = default;
  bool splits() const { return std::ranges::any_of(takes, &Take::leave_two); }
  bool is_nim() const { return !diagonal && takes == std::vector{Take{1, ~Word{0}}}; }
};

struct Period {
  std::size_t start = 0;  // the preperiod
  std::size_t length = 0;
};

// In misère play an entry is no nim value, only a label: 0 for P and 1 for N.
struct NimTable {
  HeapRules rules;
  std::size_t heaps = 0;
  std::vector<std::uint32_t> values = {};  // in Wythoff's game, (a, b) is at a * heaps + b
  std::optional<Period> period = {};       // holds for ever; both numbers are least

  // The entry for a sum of heaps, or null if the table does not decide it.
  std::optional<Word> value(std::span<const Word> sum) const;
};

// Sorts heaps into common and rare. Any choice is sound, and a good one leaves few heaps rare.
struct SparseSpace {
  std::uint32_t mask = 0;
  bool alternates = false;  // the parity of the heap's size counts too
  bool rare_parity = true;

  bool parity(std::size_t heap, std::uint32_t value) const;
};

// Computes the entries of single heaps, in order.
class MexTable {
 public:
  MexTable(HeapRules rules, SparseSpace space, std::vector<std::uint32_t> known = {});

  void add_heap();
  std::vector<std::uint32_t>& values() { return values_; }
  std::uint64_t work() const { return work_; }  // options looked at

 private:
  void record(std::size_t heap, std::uint32_t value);
  bool mark_unsplit_options(std::size_t heap);
  std::uint32_t mex();
  std::size_t largest_smaller_part(std::size_t rest) const;

  HeapRules rules_;
  SparseSpace space_;
  std::vector<std::uint32_t> values_;
  std::vector<std::pair<std::size_t, std::uint32_t>> rare_;  // heaps from 1 up, with their values
  std::vector<std::size_t> rests_;                           // what a move may split
  std::vector<std::uint8_t> seen_ = std::vector<std::uint8_t>(4);
  std::uint64_t work_ = 0;
};

// The entries of Wythoff's game, for heaps below `side`.
std::vector<std::uint32_t> wythoff_values(std::size_t side, bool misere,
                                          const std::function<void()>& poll);

struct NimEvidence {
  std::size_t heaps = 0;  // compute those below this
  SparseSpace space = {};
  std::optional<Period> period = {};
};

// How many heaps a table needs for the periodicity theorem, or null where it does not apply.
std::optional<std::size_t> period_window(const HeapRules& rules, Period period);

struct NimRule {
  // `game` must be the model of `rules`. `poll` may throw, to stop a long run.
  static Theorem prove(const Game& game, const HeapRules& rules, const NimEvidence& evidence,
                       const std::function<void()>& poll);
};

namespace limits {
inline constexpr Limit table_entries{"entries in a table of nim values", 1U << 26U};
}

}  // namespace winproof

// Ground terms by number, and the matching of a rule's patterns against them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "trusted/games/gdl/gdl_program.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof::gdl {

inline constexpr Id absent = ~Id{0};

// Numbers distinct lists from 0, in the order in which they are first added.
class Tuples {
 public:
  using Tuple = std::span<const Id>;

  Id size() const { return static_cast<Id>(starts_.size() - 1); }
  // Valid until the next add().
  Tuple operator[](Id number) const {
    return {items_.data() + starts_[number], items_.data() + starts_[number + 1]};
  }
  Id find(Tuple tuple) const { return slots_[slot_of(tuple)]; }
  Id add(Tuple tuple);

 private:
  std::size_t slot_of(Tuple tuple) const;

  std::vector<Id> items_;
  std::vector<Id> starts_{0};
  std::vector<Id> slots_ = std::vector<Id>(64, absent);  // a hash table, at most half full
};

// Terms and atoms without variables. Equal ones have the same number.
class GroundTerms {
 public:
  GroundTerms(const Program& program, Limit most) : program_(&program), most_(most) {}

  Id size() const { return tuples_.size(); }
  Id symbol(Id term) const { return tuples_[term][0]; }
  Tuples::Tuple args(Id term) const { return tuples_[term].subspan(1); }
  std::size_t depth(Id term) const { return shapes_[term].depth; }
  std::string text(Id term) const;

  // `parts` is a symbol and then its arguments.
  Id make(Tuples::Tuple parts);
  Id find(Tuples::Tuple parts) const { return tuples_.find(parts); }

 private:
  struct Shape {
    std::uint16_t depth;
    std::uint16_t length;  // of the text
  };

  const Program* program_;
  Limit most_;
  Tuples tuples_;
  std::vector<Shape> shapes_;
  std::uint64_t total_length_ = 0;
};

// The values of a rule's variables. It also counts the steps of grounding.
class Matcher {
 public:
  Matcher(GroundTerms& terms, Limit most_steps) : terms_(terms), most_steps_(most_steps) {}

  void step(std::uint64_t count = 1) { most_steps_.check(steps_ += count); }

  // Or `absent`.
  Id value(Id variable) const { return values_[variable]; }

  // Calls `then` while the variables are bound so that the pattern is the term. Returns its result,
  // or false if they cannot be.
  template <typename Then>
  bool if_matches(const Pattern& pattern, Id term, Then then) {
    const std::size_t before = bound_.size();
    const bool result = bind(pattern, term) && then();
    for (; bound_.size() > before; bound_.pop_back()) values_[bound_.back()] = absent;
    return result;
  }

  // For patterns whose variables all have values. find() gives `absent` for a term not yet made.
  Id instantiate(const Pattern& pattern) { return number_of(pattern, true); }
  Id find(const Pattern& pattern) { return number_of(pattern, false); }
  bool same(const Pattern& left, const Pattern& right);

 private:
  bool bind(const Pattern& pattern, Id term);
  Id number_of(const Pattern& pattern, bool make);

  GroundTerms& terms_;
  Limit most_steps_;
  std::uint64_t steps_ = 0;
  std::vector<Id> values_ = std::vector<Id>(most_variables, absent);
  std::vector<Id> bound_;  // the variables that have values, latest last
  std::vector<Id> parts_;  // of the terms that are being built, innermost last
};

}  // namespace winproof::gdl

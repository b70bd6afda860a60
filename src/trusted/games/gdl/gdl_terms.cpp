#include "trusted/games/gdl/gdl_terms.hpp"

#include <algorithm>

namespace winproof::gdl {
namespace {

constexpr Limit tuple_items{"numbers in a table of grounding", 1U << 27U};
constexpr Limit term_length{"characters in a ground GDL term", 4096};
constexpr Limit total_length{"characters in all ground GDL terms", 1U << 28U};

}  // namespace

// The slot that holds the tuple's number, or the empty one where it belongs.
std::size_t Tuples::slot_of(Tuple tuple) const {
  std::uint64_t hash = 0;
  for (const Id item : tuple) hash = ((hash ^ hash >> 32U) + item + 1) * 0x9e3779b97f4a7c15U;
  for (hash >>= 32U;; ++hash) {
    const std::size_t slot = hash & (slots_.size() - 1);
    if (slots_[slot] == absent || std::ranges::equal((*this)[slots_[slot]], tuple)) return slot;
  }
}

Id Tuples::add(Tuple tuple) {
  Id& slot = slots_[slot_of(tuple)];
  if (slot != absent) return slot;
  tuple_items.check(items_.size() + tuple.size());
  slot = size();
  items_.insert(items_.end(), tuple.begin(), tuple.end());
  starts_.push_back(static_cast<Id>(items_.size()));
  if (slots_.size() < 2 * starts_.size()) {
    slots_.assign(2 * slots_.size(), absent);
    for (Id number = 0; number < size(); ++number) slots_[slot_of((*this)[number])] = number;
  }
  return size() - 1;
}

Id GroundTerms::make(Tuples::Tuple parts) {
  const Id term = tuples_.add(parts);
  if (term < shapes_.size()) return term;
  std::size_t length = program_->symbols[parts[0]].name.size() + (parts.size() > 1 ? 2 : 0);
  std::size_t below = 0;
  for (const Id arg : parts.subspan(1)) {
    length += 1U + shapes_[arg].length;
    below = std::max(below, depth(arg));
  }
  term_length.check(length);
  total_length.check(total_length_ += length);
  most_.check(size());
  shapes_.push_back({static_cast<std::uint16_t>(below + 1), static_cast<std::uint16_t>(length)});
  return term;
}

std::string GroundTerms::text(Id term) const {
  std::string words = program_->symbols[symbol(term)].name;
  for (const Id arg : args(term)) words += " " + text(arg);
  return args(term).empty() ? words : "(" + words + ")";
}

bool Matcher::bind(const Pattern& pattern, Id term) {
  step();
  if (pattern.variable) {
    Id& value = values_[*pattern.variable];
    if (value != absent) return value == term;
    value = term;
    bound_.push_back(*pattern.variable);
    return true;
  }
  if (pattern.symbol != terms_.symbol(term)) return false;
  const Tuples::Tuple args = terms_.args(term);
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!bind(pattern.args[i], args[i])) return false;
  }
  return true;
}

// No term has `absent` for an argument, so a missing part makes the whole missing.
Id Matcher::number_of(const Pattern& pattern, bool make) {
  step();
  if (pattern.variable) return values_[*pattern.variable];
  const std::size_t first = parts_.size();
  parts_.push_back(pattern.symbol);
  for (const Pattern& arg : pattern.args) parts_.push_back(number_of(arg, make));
  const Tuples::Tuple parts = std::span(parts_).subspan(first);
  const Id term = make ? terms_.make(parts) : terms_.find(parts);
  parts_.resize(first);
  return term;
}

bool Matcher::same(const Pattern& left, const Pattern& right) {
  step();
  if (left.variable) return bind(right, values_[*left.variable]);
  if (right.variable) return bind(left, values_[*right.variable]);
  return left.symbol == right.symbol &&
         std::ranges::equal(left.args, right.args,
                            [&](const Pattern& a, const Pattern& b) { return same(a, b); });
}

}  // namespace winproof::gdl

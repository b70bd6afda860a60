#include "sat/drat/lrat_checker.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "sat/drat/dimacs.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof::drat {
namespace {

constexpr Limit recorded_clauses{"clauses in a proof to trim", std::numeric_limits<Hint>::max()};

// Like require(), for a message that names a clause.
void require_of(bool holds, const char* before, std::int64_t id, const char* after) {
  if (!holds) [[unlikely]] {
    throw Rejected(before + std::to_string(id) + after);
  }
}

}  // namespace

LratChecker::LratChecker(const Cnf& cnf, HintedProof* record) : record_(record) {
  std::int64_t id = 0;
  for_each_list(cnf.literals, [&](std::span<const Literal> literals) {
    encode_clause(literals);
    store(++id);
  });
  if (record_ != nullptr) record_->originals = static_cast<ClauseId>(id);
}

void LratChecker::add(std::int64_t id, std::span<const Literal> literals,
                      std::span<const std::int64_t> hints) {
  require_of(id > 0, "the clause number ", id, " is not positive");
  require_of(clauses_.find(id) == nullptr, "the clause number ", id, " is in use");
  encode_clause(literals);
  // Looking all the hints up first lets their cache misses overlap.
  cited_.resize(hints.size());
  std::size_t first_group = hints.size();
  for (std::size_t i = hints.size(); i-- > 0;) {
    cited_[i] = clauses_.find(std::abs(hints[i]));
    require_of(cited_[i] != nullptr, "hint ", hints[i], " is deleted, or is no earlier clause");
    if (hints[i] < 0) first_group = i;
  }
  if (!follows_by_propagation(clause_, 0, 0, first_group)) {
    require(!clause_.empty(), "the hints of the empty clause do not end in a conflict");
    check_rat(hints, first_group);
  }
  backtrack(0);
  store(id);
  refuted_ |= clause_.empty();
  if (record_ != nullptr) {
    record_->literals.insert(record_->literals.end(), literals.begin(), literals.end());
    record_->literals.push_back(0);
    record_->hints.push_back(0);
  }
}

void LratChecker::encode_clause(std::span<const Literal> literals) {
  clause_.clear();
  for (const Literal literal : literals) clause_.push_back(variables_.code(literal));
  is_false_.resize(variables_.codes());
}

void LratChecker::store(std::int64_t id) {
  const LiveClause& clause = clauses_.insert(id, clause_);
  if (record_ != nullptr) recorded_clauses.check(clause.serial);
  if (occurrences_.empty()) return;
  index(clause);
  // An index that is mostly deleted clauses is dropped, and built again when it is next needed.
  if (indexed_ > 4 * clauses_.literals() + is_false_.size()) occurrences_.clear();
}

// Assumes `clause` false but for one literal, and leaves what follows from that on the trail.
bool LratChecker::follows_by_propagation(std::span<const Code> clause, Code except,
                                         std::size_t first_hint, std::size_t end_hint) {
  for (const Code code : clause) {
    if (code == except) continue;
    if (is_false_[negated(code)] != 0) return true;
    falsify(code);
  }
  for (std::size_t i = first_hint; i < end_hint; ++i) {
    if (propagate(*cited_[i])) return true;
  }
  return false;
}

// True at a conflict. A hint that is already satisfied does nothing.
inline bool LratChecker::propagate(const LiveClause& hint) {
  // If the literals that are not false are all one literal, their OR and their AND are equal.
  Code any = 0;
  Code all = ~Code{0};
  for (const Code code : hint.literals()) {
    const Code open = Code{is_false_[code]} - 1;
    any |= code & open;
    all &= code | ~open;
  }
  if (any == 0) {
    note(hint, 1);
    return true;
  }
  if (any != all) {
    const auto is_true = [&](Code code) { return is_false_[negated(code)] != 0; };
    require_of(std::ranges::any_of(hint.literals(), is_true), "hint ", hint.id,
               " has two literals left");
  } else if (is_false_[negated(any)] == 0) {
    falsify(negated(any));
    note(hint, 1);
  }
  return false;
}

// Every resolvent on the first literal must follow by propagation.
void LratChecker::check_rat(std::span<const std::int64_t> hints, std::size_t first_group) {
  const Code opposite = negated(clause_[0]);
  const std::size_t shared = trail_.size();
  std::vector<std::int64_t> resolved;
  for (std::size_t start = first_group, end = start; start < hints.size(); start = end) {
    for (++end; end < hints.size() && hints[end] > 0;) ++end;
    const LiveClause& other = *cited_[start];
    if (std::ranges::count(other.literals(), opposite) == 0) continue;
    note(other, -1);
    require_of(follows_by_propagation(other.literals(), opposite, start + 1, end),
               "the hints for the resolvent with clause ", other.id, " do not end in a conflict");
    backtrack(shared);
    resolved.push_back(other.id);
  }
  require_all_resolved(opposite, resolved);
  ++rat_steps_;
}

// A clause needs no hints if another of its literals is true already.
void LratChecker::require_all_resolved(Code opposite, std::vector<std::int64_t>& resolved) {
  if (occurrences_.empty()) {
    indexed_ = 0;
    clauses_.for_each([&](const LiveClause& clause) { index(clause); });
  }
  occurrences_.resize(is_false_.size());
  std::erase_if(occurrences_[opposite], [&](std::int64_t id) {
    const LiveClause* clause = clauses_.find(id);
    return clause == nullptr || std::ranges::count(clause->literals(), opposite) == 0;
  });
  std::ranges::sort(resolved);
  const auto blocks = [&](Code code) { return code != opposite && is_false_[negated(code)] != 0; };
  for (const std::int64_t id : occurrences_[opposite]) {
    require_of(std::ranges::binary_search(resolved, id) ||
                   std::ranges::any_of(clauses_.find(id)->literals(), blocks),
               "the hints do not end in a conflict, and as a RAT step they leave out clause ", id,
               "");
  }
}

void LratChecker::index(const LiveClause& clause) {
  occurrences_.resize(is_false_.size());
  for (const Code code : clause.literals()) occurrences_[code].push_back(clause.id);
  indexed_ += clause.size;
}

inline void LratChecker::falsify(Code code) {
  if (is_false_[code] != 0) return;
  is_false_[code] = 1;
  trail_.push_back(code);
}

void LratChecker::backtrack(std::size_t size) {
  const std::span is_false = is_false_;
  for (const Code code : std::span(trail_).subspan(size)) is_false[code] = 0;
  trail_.resize(size);
}

inline void LratChecker::note(const LiveClause& hint, Hint sign) {
  if (record_ != nullptr) record_->hints.push_back(sign * static_cast<Hint>(hint.serial));
}

}  // namespace winproof::drat

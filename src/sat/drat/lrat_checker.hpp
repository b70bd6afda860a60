// Full LRAT, with deletion and RAT steps, checked as it streams by. Every `s VERIFIED` of
// check-unsat comes from here. The game kernel has its own, smaller checker.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sat/drat/clause_table.hpp"
#include "sat/drat/hinted_proof.hpp"

namespace winproof::drat {

class LratChecker {
 public:
  // `record`, if given, gets each line, renumbered and without the hints that did nothing.
  explicit LratChecker(const Cnf& cnf, HintedProof* record = nullptr);

  // Throws Rejected unless the formula stays satisfiable, if it was, with this clause.
  void add(std::int64_t id, std::span<const Literal> literals, std::span<const std::int64_t> hints);
  // False if there is no such clause.
  bool remove(std::int64_t id) { return clauses_.erase(id); }

  bool refuted() const { return refuted_; }
  std::size_t rat_steps() const { return rat_steps_; }

 private:
  void encode_clause(std::span<const Literal> literals);
  void store(std::int64_t id);
  bool follows_by_propagation(std::span<const Code> clause, Code except, std::size_t first_hint,
                              std::size_t end_hint);
  bool propagate(const LiveClause& hint);
  void check_rat(std::span<const std::int64_t> hints, std::size_t first_group);
  void require_all_resolved(Code opposite, std::vector<std::int64_t>& resolved);
  void index(const LiveClause& clause);
  void falsify(Code code);
  void backtrack(std::size_t size);
  void note(const LiveClause& hint, Hint sign);

  Variables variables_;
  ClauseTable clauses_;
  std::vector<std::uint8_t> is_false_;
  std::vector<Code> trail_;
  std::vector<Code> clause_;              // the one being added
  std::vector<const LiveClause*> cited_;  // by its hints
  // By literal, from the first RAT step on. Deleted clauses linger.
  std::vector<std::vector<std::int64_t>> occurrences_;
  std::size_t indexed_ = 0;
  HintedProof* record_;
  std::size_t rat_steps_ = 0;
  bool refuted_ = false;
};

}  // namespace winproof::drat

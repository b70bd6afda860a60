// Starts a refutation by hand, for queries whose shape is known and on which CDCL is slow.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/lrat.hpp"

namespace winproof {

class GateProof {
 public:
  // The clauses that a lemma may use.
  using Support = std::vector<ClauseId>;

  explicit GateProof(const Query& query);
  GateProof(const GateProof&) = delete;
  GateProof& operator=(const GateProof&) = delete;
  ~GateProof() = default;

  const Wires& wires(Term term) { return blaster_.blast(term); }
  // Wire k says that the first k bits are zero. These are the gates of is_zero(term).
  Wires zero_prefixes(Term term);

  // Adds the clauses of the gates within `depth` steps of the wire.
  void include(Support& support, Wire wire, std::size_t depth) const;

  // Derives the clause by unit propagation, with one case split if that is not enough. The result
  // is empty if the clause is trivial, is not about the query's gates, or does not follow.
  Support derive(const Wires& clause, Support support, Wire split = Wire::False);

  // Proves gates equal that differ only in the order of their operands.
  void merge_congruent_gates();

  // CaDiCaL does the rest. Throws Rejected if the query has a model.
  Refutation finish(const Budget& budget) &&;

 private:
  Literal literal(Wire wire) const;
  std::span<const Literal> clause_at(ClauseId id) const;
  std::int8_t& value(Literal literal);
  std::optional<ClauseId> propagate(const Support& support);
  void add(std::span<const Literal> clause, ClauseId conflict);

  Circuit circuit_;
  Blaster blaster_{circuit_, Blaster::Mode::Query};
  std::vector<std::uint32_t> cone_;
  std::vector<Literal> variable_;       // by gate; 0 outside the query
  std::vector<ClauseId> first_clause_;  // by variable
  Cnf cnf_;                             // the query's clauses, then the lemmas
  std::vector<std::size_t> ends_{0};    // of the clauses in cnf_
  Refutation lemmas_;

  struct Assigned {
    Literal literal;
    ClauseId reason;
  };
  std::vector<Assigned> trail_;
  std::vector<std::int8_t> values_;  // by literal: 1 if it is true, 2 if the conflict also needs it
};

}  // namespace winproof

// Small formulas with known answers.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "trusted/kernel/core/cnf.hpp"

namespace winproof::formulas {

using Clause = std::vector<Literal>;
using Clauses = std::vector<Clause>;

inline Cnf cnf_of(const Clauses& clauses, Literal variables) {
  Cnf cnf{variables, clauses.size(), {}};
  for (const Clause& clause : clauses) {
    cnf.literals.insert(cnf.literals.end(), clause.begin(), clause.end());
    cnf.literals.push_back(0);
  }
  return cnf;
}

// Literals may repeat, or come in both signs.
inline Clause random_clause(std::mt19937& random, Literal variables, std::size_t size) {
  Clause clause(size);
  for (Literal& literal : clause) {
    literal = 1 + static_cast<Literal>(random() % static_cast<unsigned>(variables));
    if (random() % 2 == 0) literal = -literal;
  }
  return clause;
}

template <typename Value>
bool satisfies(const Clauses& clauses, Value value) {
  for (const Clause& clause : clauses) {
    bool satisfied = false;
    for (const Literal literal : clause) satisfied |= value(std::abs(literal)) == (literal > 0);
    if (!satisfied) return false;
  }
  return true;
}

inline bool satisfiable_by_brute_force(const Clauses& clauses, Literal variables) {
  for (int bits = 0; bits < 1 << variables; ++bits) {
    if (satisfies(clauses, [&](Literal v) { return (bits >> (v - 1) & 1) != 0; })) return true;
  }
  return false;
}

// One pigeon more than there are holes.
inline Cnf pigeonhole(Literal holes) {
  Clauses clauses;
  for (Literal pigeon = 0; pigeon <= holes; ++pigeon) {
    Clause somewhere;
    for (Literal hole = 1; hole <= holes; ++hole) {
      somewhere.push_back(pigeon * holes + hole);
      for (Literal other = 0; other < pigeon; ++other) {
        clauses.push_back({-somewhere.back(), -(other * holes + hole)});
      }
    }
    clauses.push_back(somewhere);
  }
  return cnf_of(clauses, holes * (holes + 1));
}

}  // namespace winproof::formulas

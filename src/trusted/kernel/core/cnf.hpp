// From a query over terms to clauses. The numbering is fixed by the certificate format.
#pragma once

#include <cstdint>
#include <vector>

#include "trusted/kernel/core/term.hpp"

namespace winproof {

// As in DIMACS: a variable from 1 up, or its negation.
using Literal = std::int32_t;

struct Cnf {
  Literal variables = 0;
  std::size_t clauses = 0;
  std::vector<Literal> literals;  // each clause ends with 0
};

// Facts that cannot all be true, if the claim holds. Atoms count as free Booleans.
struct Query {
  std::vector<Term> facts;
  std::vector<Term> defined;  // encoded but not asserted, so that a refutation can speak of them
};

struct Encoding {
  Cnf cnf;
  std::vector<Literal> defined;  // the lowest bit of each defined term
  // For reading models: the bits of each variable, witness and atom; 0 where no clause has the bit.
  TermMap<std::vector<Literal>> inputs;
};

Encoding encode(const Query& query);

}  // namespace winproof

// Checks another solver's proof that a DIMACS formula is unsatisfiable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sat/drat/hinted_proof.hpp"
#include "sat/drat/proof_reader.hpp"
#include "trusted/check/budget.hpp"

namespace winproof::drat {

struct UnsatRequest {
  std::string formula;  // a path, or "-" for standard input
  std::string proof;
  std::optional<Format> format;
  bool wants_lrat = false;  // then an LRAT proof is held in memory, as DRAT always is
};

struct UnsatReport {
  Format format = Format::Drat;
  bool binary = false;
  Literal variables = 0;
  std::size_t clauses = 0;
  std::size_t lemmas = 0;     // in the proof, up to the empty clause
  std::size_t checked = 0;    // lines that the LRAT checker accepted
  std::size_t rat_steps = 0;  // among those
  std::vector<std::string> warnings;
  HintedProof lrat;  // trimmed, if it was wanted
};

// Returns only if the formula is unsatisfiable. Throws BadInput for the formula or a file that
// cannot be read, and Rejected for all else that is wrong with the proof.
UnsatReport check_unsat(const UnsatRequest& request, const Budget& budget);

}  // namespace winproof::drat

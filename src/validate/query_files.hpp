// Queries as files for other solvers and other checkers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "prove/region_prover.hpp"
#include "trusted/check/certificate.hpp"

namespace winproof {

enum class QueryFormat : std::uint8_t { Dimacs, Smt };

// Writes NAME.cnf or NAME.smt2 into the folder for each query, and returns the files' names.
// Those that an earlier call wrote there go, and no other file does.
// `refutations` is empty or has one for each query, which goes beside a NAME.cnf as NAME.lrat.
std::vector<std::string> write_queries(const std::vector<NamedQuery>& queries,
                                       const std::vector<const Refutation*>& refutations,
                                       QueryFormat format, const std::string& folder,
                                       const Budget& budget);

// Whether refutations are all that the certificate's theorems rest on, apart from one step from a
// position to its children.
bool is_all_refutations(const Checked& checked);

// A certificate of the same outcome and winning moves for which that holds. Throws BadInput if the
// claim is of another kind. `on_search` is called if that takes a new search.
Checked restated_for_sat(const Checked& checked, const Budget& budget,
                         const std::function<void()>& on_search);

// Writes the query and the refutation of each lemma.
std::vector<std::string> write_lemmas(const Checked& checked, QueryFormat format,
                                      const std::string& folder, const Budget& budget);

}  // namespace winproof

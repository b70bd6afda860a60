// The nim values and P/N labels of single heaps.
#pragma once

#include <string>

#include "search/impartial/heap_solver.hpp"

namespace winproof {

// Each of these adds the theorems and ends the certificate.
std::string certify_values(Word largest, const Budget& budget, CertificateWriter& writer);
// Lists the heaps up to `largest`.
std::string certify_period(const FoundTable& found, Word largest, CertificateWriter& writer);
// For a graph of moves.
std::string certify_vertices(const Budget& budget, CertificateWriter& writer);

// Expressions in h1 for a periodic table, which `validate` accepts.
std::string nim_value_formula(const NimTable& table);
std::string p_position_formula(const NimTable& table);

}  // namespace winproof

// The two kinds of witness that decide whether a set of cells joins the ends of a graph.
#pragma once

#include "trusted/kernel/core/term.hpp"

namespace winproof {

// One bit for each edge, and one bit even for a graph without edges.
std::size_t path_width(const Graph& graph);

// The chosen edges join owned vertices, with odd degree at the two ends and even degree elsewhere.
Term is_path(const Graph& graph, Term cells, Term edges);

// The chosen vertices include the source but not the target, and no edge between owned vertices
// leaves them.
Term is_cut(const Graph& graph, Term cells, Term vertices);

}  // namespace winproof

#include "trusted/kernel/core/connectivity.hpp"

#include <algorithm>

namespace winproof {
namespace {

Term owns_both(const Graph& graph, Term cells, Graph::Vertex u, Graph::Vertex v) {
  const auto owns = [&](Graph::Vertex vertex) {
    return vertex < graph.cells ? bit_of(cells, vertex) : cells->store->boolean(true);
  };
  return owns(u) & owns(v);
}

}  // namespace

std::size_t path_width(const Graph& graph) { return std::max<std::size_t>(graph.edges.size(), 1); }

Term is_path(const Graph& graph, Term cells, Term edges) {
  require(edges->width == path_width(graph), "a path needs one bit for each edge");
  Terms& terms = *cells->store;
  std::vector<Term> conditions;
  std::vector<Term> odd(graph.vertices, terms.boolean(false));
  for (std::size_t i = 0; i < graph.edges.size(); ++i) {
    const auto [u, v] = graph.edges[i];
    const Term chosen = bit_of(edges, i);
    conditions.push_back(implies(chosen, owns_both(graph, cells, u, v)));
    odd[u] = odd[u] ^ chosen;
    odd[v] = odd[v] ^ chosen;
  }
  for (Graph::Vertex v = 0; v < graph.vertices; ++v) {
    conditions.push_back(v == graph.source() || v == graph.target() ? odd[v] : ~odd[v]);
  }
  return terms.all(conditions);
}

Term is_cut(const Graph& graph, Term cells, Term vertices) {
  require(vertices->width == graph.vertices, "a cut needs one bit for each vertex");
  std::vector<Term> conditions{bit_of(vertices, graph.source()), ~bit_of(vertices, graph.target())};
  for (const auto& [u, v] : graph.edges) {
    conditions.push_back(
        implies(owns_both(graph, cells, u, v), equal(bit_of(vertices, u), bit_of(vertices, v))));
  }
  return cells->store->all(conditions);
}

}  // namespace winproof

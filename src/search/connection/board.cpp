#include "search/connection/board.hpp"

#include <algorithm>

namespace winproof::connection {

Adjacency adjacency_of(const Graph& graph) {
  Adjacency edges(graph.vertices);
  for (const auto& [u, v] : graph.edges) {
    edges[u].push_back(v);
    edges[v].push_back(u);
  }
  Adjacency adjacency(graph.cells + 2);
  for (Vertex start = 0; start < adjacency.size(); ++start) {
    std::vector<bool> seen(graph.vertices);
    seen[start] = true;
    for (std::vector<Vertex> open = edges[start]; !open.empty();) {
      const Vertex v = open.back();
      open.pop_back();
      if (seen[v]) continue;
      seen[v] = true;
      if (v < adjacency.size()) {
        adjacency[start].push_back(v);
      } else {
        open.insert(open.end(), edges[v].begin(), edges[v].end());
      }
    }
    std::ranges::sort(adjacency[start]);
  }
  return adjacency;
}

}  // namespace winproof::connection

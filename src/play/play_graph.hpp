// Plays in memory: a graph whose vertices stand at positions, and whose edges are moves. It holds
// the tree of a .strategy file, an engine's answers, and a certificate's strategy written out.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "play/evaluator.hpp"

namespace winproof {

// In a connection game: the opponent takes every free cell that no other reply names.
inline constexpr Move other_replies = std::numeric_limits<Move>::max();

// Several vertices may stand at one position.
class PlayGraph {
 public:
  using Vertex = std::uint32_t;
  struct Edge {
    Move move;
    Vertex to;
  };

  std::size_t size() const { return vertices_.size(); }
  std::size_t edge_count() const { return edges_.size(); }

  Vertex add(PositionId position) {
    vertices_.push_back({position});
    return static_cast<Vertex>(vertices_.size() - 1);
  }
  // Gives a vertex all its edges, which may be none.
  void expand(Vertex vertex, std::span<const Edge> edges) {
    vertices_[vertex] = {position(vertex), static_cast<std::uint32_t>(edges_.size()),
                         static_cast<std::uint32_t>(edges.size()), true};
    edges_.insert(edges_.end(), edges.begin(), edges.end());
  }

  PositionId position(Vertex vertex) const { return vertices_[vertex].position; }
  // Play stops at a vertex that is not.
  bool is_expanded(Vertex vertex) const { return vertices_[vertex].expanded; }
  // Valid until the next expand().
  std::span<const Edge> edges(Vertex vertex) const {
    return std::span(edges_).subspan(vertices_[vertex].first_edge, vertices_[vertex].edges);
  }

 private:
  struct Entry {
    PositionId position;
    std::uint32_t first_edge = 0;
    std::uint32_t edges = 0;
    bool expanded = false;
  };

  std::vector<Entry> vertices_;
  std::vector<Edge> edges_;
};

// Gives each position one vertex of a graph.
class VertexIndex {
 public:
  // Adds the vertex if it is new.
  PlayGraph::Vertex at(PlayGraph& graph, PositionId position) {
    if (position >= vertices_.size()) vertices_.resize(position + std::size_t{1}, none);
    if (vertices_[position] == none) vertices_[position] = graph.add(position);
    return vertices_[position];
  }

 private:
  static constexpr PlayGraph::Vertex none = std::numeric_limits<PlayGraph::Vertex>::max();
  std::vector<PlayGraph::Vertex> vertices_;
};

}  // namespace winproof

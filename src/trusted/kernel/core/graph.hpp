// The board of a connection game, from one player's side.
#pragma once

#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

namespace winproof {

// Vertices below `cells` must be claimed. The rest are always owned: first the two ends, then any
// fixed points, such as the dots of Bridg-It.
struct Graph {
  using Vertex = std::uint32_t;

  Vertex cells = 0;
  Vertex vertices = 0;
  std::vector<std::pair<Vertex, Vertex>> edges;

  Vertex source() const { return cells; }
  Vertex target() const { return cells + 1; }
  auto operator<=>(const Graph&) const = default;
};

}  // namespace winproof

// The boards of Hex, Bridg-It and the square grid. All three lie on a grid of sites, across which
// the first player connects x = 0 to the last x, and the second player likewise in y.
//
// Bridg-It of order 3 is a grid of side 5, where a site is a crossing (.) or a player's dot:
//     . o . o .
//     x . x . x       o: blue's dot
//     . o . o .       x: red's dot
//     x . x . x
//     . o . o .
// Hex is transposed, since there the first player joins the first row to the last.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "trusted/kernel/core/game.hpp"

namespace winproof {

struct Site {
  int x = 0;
  int y = 0;
  auto operator<=>(const Site&) const = default;
};

class Board {
 public:
  enum class Shape : std::uint8_t { Hex, BridgIt, Square };

  // The graphs, by number: each player's, then the one in which the second player's connections
  // are exactly what stops the first. That differs from the second only on the square grid.
  static constexpr std::size_t graph_count = 3;
  static constexpr std::size_t barrier_graph = 2;

  // `columns` and `rows` are as the cells are named.
  Board(Shape shape, int columns, int rows);

  Shape shape() const { return shape_; }
  int columns() const { return shape_ == Shape::Hex ? size_.y : size_.x; }
  int rows() const { return shape_ == Shape::Hex ? size_.x : size_.y; }
  Site size() const { return size_; }

  // Cells are numbered in reading order.
  std::size_t cells() const { return names_.size(); }
  const std::vector<std::string>& names() const { return names_; }
  std::optional<Move> cell_at(int column, int row) const;
  // The cell's image when x and y trade places, which needs a board with equal sides.
  std::optional<Move> mirror(Move cell) const;

  const Graph& graph(std::size_t number) const { return layouts_.at(number).graph; }
  // The sites just outside a player's two sides are the ends of that player's graph.
  std::optional<Graph::Vertex> vertex(std::size_t graph, Site site) const;
  Site site(std::size_t graph, Graph::Vertex vertex) const;
  std::optional<std::size_t> edge(std::size_t graph, Site from, Site to) const;

 private:
  struct Layout {
    Graph graph;
    std::vector<Site> sites;
    std::map<Site, Graph::Vertex> vertices;
    std::map<std::pair<Site, Site>, std::size_t> edges;
  };

  bool inside(Site site) const;
  Layout place_vertices(Player player) const;
  void add_edges(Layout& layout, const std::vector<Site>& steps) const;

  Shape shape_;
  Site size_;
  std::vector<std::string> names_;
  std::vector<Site> cell_sites_;
  std::array<Layout, graph_count> layouts_;
};

}  // namespace winproof

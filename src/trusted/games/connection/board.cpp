#include "trusted/games/connection/board.hpp"

#include <algorithm>

#include "trusted/text/text.hpp"

namespace winproof {

Board::Board(Shape shape, int columns, int rows)
    : shape_(shape), size_(shape == Shape::Hex ? Site{rows, columns} : Site{columns, rows}) {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (shape == Shape::BridgIt && (row + column) % 2 != 0) continue;
      names_.push_back(cell_name(static_cast<std::size_t>(column), static_cast<std::size_t>(row)));
      cell_sites_.push_back(shape == Shape::Hex ? Site{row, column} : Site{column, row});
    }
  }
  for (std::size_t number = 0; number < graph_count; ++number) {
    std::vector<Site> steps{{1, 0}, {0, 1}};
    const bool eight_neighbours = shape == Shape::Square && number == barrier_graph;
    if (shape == Shape::Hex || eight_neighbours) steps.push_back({1, -1});
    if (eight_neighbours) steps.push_back({1, 1});
    layouts_[number] = place_vertices(number == 0 ? Player::First : Player::Second);
    add_edges(layouts_[number], steps);
  }
}

bool Board::inside(Site site) const {
  return site.x >= 0 && site.x < size_.x && site.y >= 0 && site.y < size_.y;
}

// Dots are numbered so that mirroring the board maps each player's vertex i to the other's.
Board::Layout Board::place_vertices(Player player) const {
  const bool first = player == Player::First;
  const auto at = [&](int along, int across) {
    return first ? Site{along, across} : Site{across, along};
  };
  const int length = first ? size_.x : size_.y;
  const int breadth = first ? size_.y : size_.x;
  Layout layout;
  layout.sites = cell_sites_;
  layout.sites.push_back(at(-1, 0));
  layout.sites.push_back(at(length, 0));
  for (int across = 0; shape_ == Shape::BridgIt && across < breadth; across += 2) {
    for (int along = 1; along < length; along += 2) layout.sites.push_back(at(along, across));
  }
  Graph& graph = layout.graph;
  graph.cells = static_cast<Graph::Vertex>(cells());
  for (const Site site : layout.sites) layout.vertices[site] = graph.vertices++;
  for (int across = 0; across < breadth; ++across) {
    layout.vertices[at(-1, across)] = graph.source();
    layout.vertices[at(length, across)] = graph.target();
  }
  return layout;
}

// An end touches the board by straight steps only, so that no edge is listed twice.
void Board::add_edges(Layout& layout, const std::vector<Site>& steps) const {
  for (const auto& [from, u] : layout.vertices) {
    for (const Site step : steps) {
      const Site to{from.x + step.x, from.y + step.y};
      const auto other = layout.vertices.find(to);
      const bool straight = step.x == 0 || step.y == 0;
      const bool on_board = straight ? inside(from) || inside(to) : inside(from) && inside(to);
      if (other == layout.vertices.end() || !on_board) continue;
      layout.edges[std::minmax(from, to)] = layout.graph.edges.size();
      layout.graph.edges.emplace_back(u, other->second);
    }
  }
}

std::optional<Move> Board::cell_at(int column, int row) const {
  const auto found = vertex(0, shape_ == Shape::Hex ? Site{row, column} : Site{column, row});
  return found && *found < cells() ? found : std::nullopt;
}

std::optional<Move> Board::mirror(Move cell) const {
  const Site own = cell_sites_.at(cell);
  return size_.x == size_.y ? vertex(0, {own.y, own.x}) : std::nullopt;
}

std::optional<Graph::Vertex> Board::vertex(std::size_t graph, Site site) const {
  const auto& vertices = layouts_.at(graph).vertices;
  const auto found = vertices.find(site);
  return found == vertices.end() ? std::nullopt : std::optional(found->second);
}

Site Board::site(std::size_t graph, Graph::Vertex vertex) const {
  return layouts_.at(graph).sites.at(vertex);
}

std::optional<std::size_t> Board::edge(std::size_t graph, Site from, Site to) const {
  const auto& edges = layouts_.at(graph).edges;
  const auto found = edges.find(std::minmax(from, to));
  return found == edges.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace winproof

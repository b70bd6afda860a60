// The Shannon switching game: a connection game whose cells are the edges of a graph. Each is
// adjacent to its two vertices, which are always owned.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "trusted/games/connection/connection.hpp"
#include "trusted/games/readers.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit shannon_edges{"edges of a Shannon game", 4096};

using NamedEdge = std::array<std::string, 2>;

bool touches(std::span<const NamedEdge> edges, const std::string& vertex) {
  return std::ranges::any_of(edges,
                             [&](const NamedEdge& e) { return e[0] == vertex || e[1] == vertex; });
}

// Column titles, unless the rest of the file uses them as vertices.
bool starts_with_titles(std::span<const NamedEdge> edges) {
  static const std::set<std::string> titles{"u v", "from to", "source target", "node1 node2"};
  return !edges.empty() && titles.contains(lower_case(edges[0][0] + " " + edges[0][1])) &&
         !touches(edges.subspan(1), edges[0][0]) && !touches(edges.subspan(1), edges[0][1]);
}

std::vector<NamedEdge> read_edges(const GameSource& source) {
  const std::string text = plain_text(source.text);
  std::vector<NamedEdge> edges;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const auto words = split_words(line.substr(0, line.find('#')), " \t,;\"");
    if (words.empty()) continue;
    if (words.size() != 2) {
      fail_at(source.where(), number, "expected an edge, as two vertices, not " + in_quotes(line));
    }
    edges.push_back({words[0], words[1]});
    shannon_edges.check(edges.size());
  }
  if (starts_with_titles(edges)) edges.erase(edges.begin());
  return edges;
}

Graph graph_of_edges(const std::vector<NamedEdge>& edges, const std::string& file) {
  Graph graph;
  graph.vertices = graph.cells = static_cast<Graph::Vertex>(edges.size());
  std::map<std::string, Graph::Vertex> vertices;
  for (const NamedEdge& spellings : {NamedEdge{"s", "S"}, NamedEdge{"t", "T"}}) {
    const std::string& end = spellings[touches(edges, spellings[0]) ? 0 : 1];
    if (!touches(edges, end)) fail_at(file, 1, "no edge has the vertex " + in_quotes(spellings[0]));
    vertices[end] = graph.vertices++;
  }
  for (Graph::Vertex cell = 0; cell < graph.cells; ++cell) {
    for (const std::string& name : edges[cell]) {
      if (vertices.try_emplace(name, graph.vertices).second) ++graph.vertices;
      graph.edges.emplace_back(cell, vertices[name]);
    }
    if (edges[cell][0] == edges[cell][1]) graph.edges.pop_back();
  }
  return graph;
}

// "u-v", and "u-v#2" for the next edge that would have that name. No vertex has a '#'.
std::vector<std::string> names_of_edges(const std::vector<NamedEdge>& edges) {
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const auto& [u, v] : edges) {
    const std::string name = printable(u) + "-" + printable(v);
    const int use = ++uses[name];
    names.push_back(use == 1 ? name : fmt::format("{}#{}", name, use));
  }
  return names;
}

class ShannonRuleset : public ConnectionRuleset {
 public:
  ShannonRuleset(const GameSource& source, const std::vector<NamedEdge>& edges)
      : ConnectionRuleset(source, names_of_edges(edges), {graph_of_edges(edges, source.where())}) {
    for (const auto& [u, v] : edges) reversed_[v + "-" + u] = printable(u) + "-" + printable(v);
  }

  std::string title() const override {
    return fmt::format("the Shannon switching game on a graph from a file, with {} edges",
                       cell_names().size());
  }
  std::string player_name(Player player) const override {
    return player == Player::First ? "Short" : "Cut";
  }
  std::string connection_text(std::size_t /*graph*/) const override { return "joins s to t"; }
  std::optional<Move> find_move(const Position& position, std::string_view name) const override {
    return ConnectionRuleset::find_move(position, as_listed(std::string(name)));
  }

 private:
  // An edge also answers to its vertices in the other order.
  std::string as_listed(const std::string& name) const {
    const auto found = reversed_.find(name);
    return find_cell(name) || found == reversed_.end() ? name : found->second;
  }

  std::vector<std::string> split_moves(std::string_view moves) const override {
    std::vector<std::string> names = ConnectionRuleset::split_moves(moves);
    for (std::string& name : names) name = as_listed(name);
    return names;
  }

  std::map<std::string, std::string> reversed_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is Family::load's
std::unique_ptr<Ruleset> load_shannon(GameSource source) {
  return std::make_unique<ShannonRuleset>(source, read_edges(source));
}

}  // namespace winproof

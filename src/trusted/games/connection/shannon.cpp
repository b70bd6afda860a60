// The Shannon switching game: a connection game whose cells are the edges of a graph. Each is
// adjacent to its two vertices, which are always owned.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "trusted/games/connection/connection.hpp"
#include "trusted/games/edge_list.hpp"
#include "trusted/games/readers.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

const EdgeFormat& shannon_format() {
  static const EdgeFormat format{
      {"u v", "from to", "source target", "node1 node2"}, false, {"edges of a Shannon game", 4096}};
  return format;
}

Graph graph_of_edges(const EdgeList& list, const std::string& file) {
  Graph graph;
  graph.vertices = graph.cells = static_cast<Graph::Vertex>(list.edges.size());
  std::map<std::string, Graph::Vertex> vertices;
  for (const auto& [small, capital] : {std::pair("s", "S"), std::pair("t", "T")}) {
    const char* end = std::ranges::count(list.names, small) > 0 ? small : capital;
    if (std::ranges::count(list.names, end) == 0) {
      fail_at(file, 1, "no edge has the vertex " + in_quotes(small));
    }
    vertices[end] = graph.vertices++;
  }
  for (Graph::Vertex cell = 0; cell < graph.cells; ++cell) {
    const EdgeList::Edge& edge = list.edges[cell];
    for (const std::uint32_t end : {edge.from, edge.to}) {
      if (vertices.try_emplace(list.names[end], graph.vertices).second) ++graph.vertices;
      graph.edges.emplace_back(cell, vertices[list.names[end]]);
    }
    if (edge.from == edge.to) graph.edges.pop_back();
  }
  return graph;
}

// "u-v", and "u-v#2" for the next edge that would have that name.
std::vector<std::string> names_of_edges(const EdgeList& list) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  std::map<std::string, int> uses;
  for (const EdgeList::Edge& edge : list.edges) {
    const std::string plain =
        printable(list.names[edge.from]) + "-" + printable(list.names[edge.to]);
    std::string name;
    do {
      name = ++uses[plain] == 1 ? plain : fmt::format("{}#{}", plain, uses[plain]);
    } while (!taken.insert(name).second);
    names.push_back(name);
  }
  return names;
}

class ShannonRuleset : public ConnectionRuleset {
 public:
  ShannonRuleset(const GameSource& source, EdgeList list)
      : ConnectionRuleset(source, names_of_edges(list), {graph_of_edges(list, source.where())}),
        list_(std::move(list)) {
    // An edge also answers to its vertices in the other order, and to its name in escaped form.
    const std::vector<std::string> names = cell_names();
    for (Move cell = 0; cell < names.size(); ++cell) add_spelling(names[cell], cell);
    for (Move cell = 0; cell < names.size(); ++cell) {
      const EdgeList::Edge& edge = list_.edges[cell];
      add_spelling(list_.names[edge.to] + "-" + list_.names[edge.from], cell);
      add_spelling(ascii_escaped(names[cell]), cell);
    }
  }

  std::string title() const override {
    return fmt::format("the Shannon switching game on a graph from a file, with {} edges{}",
                       list_.edges.size(), list_.reading);
  }

  std::string player_name(Player player) const override {
    return player == Player::First ? "Short" : "Cut";
  }

  std::string connection_text(std::size_t /*graph*/) const override { return "joins s to t"; }

  const Unused* unused() const override { return &list_.unused; }

  // Where letter case tells vertices apart, a name must have the right one.
  std::optional<Move> find_cell(std::string_view name) const override {
    if (const auto exact = cells_.find(name); exact != cells_.end()) return exact->second;
    std::optional<Move> found;
    for (const auto& [spelling, cell] : cells_) {
      if (list_.case_matters || lower_case(spelling) != lower_case(name)) continue;
      if (std::exchange(found, cell).value_or(cell) != cell) return std::nullopt;
    }
    return found;
  }

 private:
  void add_spelling(const std::string& spelling, Move cell) { cells_.emplace(spelling, cell); }

  EdgeList list_;
  std::map<std::string, Move, std::less<>> cells_;
};

}  // namespace

std::unique_ptr<Ruleset> load_shannon(GameSource source) {
  EdgeList list = read_edge_list(source, shannon_format());
  return std::make_unique<ShannonRuleset>(source, std::move(list));
}

}  // namespace winproof

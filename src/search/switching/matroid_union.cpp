#include "search/switching/matroid_union.hpp"

#include <algorithm>
#include <cassert>

namespace winproof::switching {
namespace {

using Vertex = SwitchingGraph::Vertex;
using Ends = SwitchingGraph::Ends;
using Edge = Move;

constexpr Edge no_edge = ~Edge{0};
constexpr std::size_t unplaced = 2;

// A forest with a root in each tree, in which to walk from a vertex to another.
struct RootedForest {
  RootedForest(std::span<const Ends> edges, std::span<const std::size_t> homes, std::size_t forest,
               Vertex vertices)
      : root(vertices, vertices), depth(vertices), parent(vertices), up(vertices), top(vertices) {
    // Each vertex's edges form a list. An entry is twice the edge, plus which end it is.
    std::vector<Edge> first(vertices, no_edge);
    std::vector<Edge> next(2 * edges.size());
    for (Edge end = 0; end < next.size(); ++end) {
      if (homes[end / 2] == forest) next[end] = std::exchange(first[edges[end / 2][end % 2]], end);
    }
    std::vector<Vertex> open;
    for (Vertex start = 0; start < vertices; ++start) {
      if (root[start] != vertices) continue;
      root[start] = start;
      for (open.push_back(start); !open.empty();) {
        const Vertex from = open.back();
        open.pop_back();
        for (Edge end = first[from]; end != no_edge; end = next[end]) {
          const Vertex to = edges[end / 2][1 - end % 2];
          if (root[to] != vertices) continue;
          root[to] = start;
          depth[to] = depth[from] + 1;
          parent[to] = from;
          up[to] = end / 2;
          open.push_back(to);
        }
      }
    }
  }

  // The edges between the ends that no earlier call has listed (Roskind and Tarjan, 1985).
  std::vector<Edge> fresh_path(const Ends& ends) {
    std::vector<Edge> path;
    while (!top.spans(ends)) {
      const Vertex lower = std::ranges::max(top.find(ends[0]), top.find(ends[1]), {},
                                            [this](Vertex vertex) { return depth[vertex]; });
      path.push_back(up[lower]);
      top.add({lower, parent[lower]});
    }
    return path;
  }

  std::vector<Vertex> root, depth, parent;
  std::vector<Edge> up;
  Components top;  // of the listed edges, each named for its highest vertex
};

class Packing {
 public:
  Packing(std::vector<Ends> edges, Vertex vertices)
      : edges_(std::move(edges)),
        homes_(edges_.size(), unplaced),
        vertices_(vertices),
        dense_(vertices) {}

  std::size_t home(Edge edge) const { return homes_[edge]; }
  // Both forests join its ends, among edges that could not make room for another.
  bool is_dense(Edge edge) { return dense_.spans(edges_[edge]); }

  // Most edges fit without moving another.
  void pack(std::span<const Edge> edges) {
    std::array<Components, 2> forests{Components(vertices_), Components(vertices_)};
    for (const Edge edge : edges) {
      for (std::size_t turn = 0; turn < 2 && homes_[edge] == unplaced; ++turn) {
        const std::size_t forest = (edge + turn) % 2;
        if (forests[forest].spans(edges_[edge])) continue;
        forests[forest].add(edges_[edge]);
        homes_[edge] = forest;
      }
    }
    for (const Edge edge : edges) {
      if (homes_[edge] != unplaced || is_dense(edge)) continue;
      for (const Edge blocker : insert(edge)) dense_.add(edges_[blocker]);
    }
  }

  // Breadth first: an edge may push out any on the cycle that it closes, which then needs a place
  // itself. If there is no room, returns all the edges that were tried.
  std::vector<Edge> insert(Edge edge) {
    std::array<RootedForest, 2> forests{RootedForest(edges_, homes_, 0, vertices_),
                                        RootedForest(edges_, homes_, 1, vertices_)};
    std::vector<Edge> pusher(edges_.size(), no_edge);
    std::vector<Edge> tried{edge};
    for (std::size_t i = 0; i < tried.size(); ++i) {
      const Ends& ends = edges_[tried[i]];
      for (std::size_t forest = 0; forest < 2; ++forest) {
        if (forest == homes_[tried[i]]) continue;
        if (forests[forest].root[ends[0]] != forests[forest].root[ends[1]]) {
          for (Edge moved = tried[i]; moved != no_edge; moved = pusher[moved]) {
            std::swap(forest, homes_[moved]);
          }
          return {};
        }
        for (const Edge pushed : forests[forest].fresh_path(ends)) {
          pusher[pushed] = tried[i];
          tried.push_back(pushed);
        }
      }
    }
    return tried;
  }

 private:
  std::vector<Ends> edges_;
  std::vector<std::size_t> homes_;  // the forest of each edge
  Vertex vertices_;
  Components dense_;
};

// Short's edges are contracted, and what is left of the vertices is numbered from 0.
Packing contracted(const SwitchingGraph& graph, const Bits& shorted) {
  Components merged(graph.vertices());
  for (Edge cell = 0; cell < graph.goal_edge(); ++cell) {
    if (shorted[cell]) merged.add(graph.ends(cell));
  }
  std::vector<Vertex> numbers(graph.vertices(), graph.vertices());
  Vertex count = 0;
  std::vector<Ends> edges;
  for (Edge edge = 0; edge <= graph.goal_edge() + 1; ++edge) {
    for (Vertex& end : edges.emplace_back(graph.ends(std::min(edge, graph.goal_edge())))) {
      Vertex& number = numbers[merged.find(end)];
      if (number == graph.vertices()) number = count++;
      end = number;
    }
  }
  return {std::move(edges), count};
}

}  // namespace

Solution solve(const SwitchingGraph& graph, const Bits& shorted, const Bits& cut,
               bool short_moves) {
  const Edge goal = graph.goal_edge();
  std::vector<Edge> free;
  for (Edge cell = 0; cell < goal; ++cell) {
    if (!shorted[cell] && !cut[cell]) free.push_back(cell);
  }
  Packing packing = contracted(graph, shorted);
  packing.pack(free);
  std::vector<Edge> blockers = packing.insert(goal);
  if (blockers.empty() && short_moves) blockers = packing.insert(goal + 1);
  const bool short_wins = !blockers.empty();

  // Short keeps the edges that left no room, and Cut those that lie in no dense part.
  Solution solution{short_wins ? ZoneGoal::Kind::Join : ZoneGoal::Kind::Block,
                    std::nullopt,
                    {Bits(goal), Bits(goal)}};
  for (const Edge edge : short_wins ? blockers : free) {
    if (edge < goal && (short_wins || !packing.is_dense(edge)))
      solution.trees[packing.home(edge)].set(edge);
  }
  // A first move mends the trees just as if the opponent had taken a goal edge.
  Bits own = short_wins ? shorted : cut;
  solution.key = graph.flaw(solution.winner, own, solution.trees);
  if (solution.key) {
    for (Bits& tree : solution.trees) tree.set(*solution.key, false);
    own.set(*solution.key);
  }
  assert(!graph.flaw(solution.winner, own, solution.trees));
  return solution;
}

}  // namespace winproof::switching

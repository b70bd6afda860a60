#include "search/connection/symmetry.hpp"

#include <algorithm>

namespace winproof::connection {
namespace {

// Backtracking. The next vertex is the one with most neighbours placed, so it has few places to go.
class Matcher {
 public:
  Matcher(const Graph& from, const Graph& to)
      : from_(adjacency_of(from)),
        to_(adjacency_of(to)),
        cells_(from.cells),
        image_(from_.size(), unmatched),
        taken_(from_.size()),
        order_{from.source(), from.target()} {
    std::vector<int> placed_around(cells_);
    while (order_.size() < from_.size()) {
      for (const Vertex v : from_[order_.back()]) {
        if (v < cells_ && placed_around[v] >= 0) ++placed_around[v];
      }
      const auto best = std::ranges::max_element(placed_around);
      *best = -1;
      order_.push_back(static_cast<Vertex>(best - placed_around.begin()));
    }
  }

  std::vector<Permutation> run() {
    extend(0);
    return found_;
  }

 private:
  static constexpr Vertex unmatched = ~Vertex{0};
  static constexpr std::size_t most_found = 4;

  bool fits(Vertex v, Vertex w) const {
    if (taken_[w] || (v < cells_) != (w < cells_) || from_[v].size() != to_[w].size()) return false;
    return std::ranges::all_of(from_[v], [&](Vertex n) {
      return image_[n] == unmatched || std::ranges::binary_search(to_[w], image_[n]);
    });
  }

  void extend(std::size_t depth) {
    if (depth == order_.size()) {
      found_.push_back(image_);
      return;
    }
    const Vertex v = order_[depth];
    for (Vertex w = 0; w < to_.size() && steps_left_ > 0 && found_.size() < most_found; ++w) {
      --steps_left_;
      if (!fits(v, w)) continue;
      image_[v] = w;
      taken_[w] = true;
      extend(depth + 1);
      taken_[w] = false;
      image_[v] = unmatched;
    }
  }

  Adjacency from_;
  Adjacency to_;
  Vertex cells_;
  Permutation image_;
  std::vector<bool> taken_;
  std::vector<Vertex> order_;
  std::vector<Permutation> found_;
  std::size_t steps_left_ = 2'000'000;
};

}  // namespace

std::vector<Permutation> isomorphisms(const Graph& from, const Graph& to) {
  return Matcher(from, to).run();
}

std::vector<Symmetry> symmetries_of(const Goals& goals) {
  std::vector<Symmetry> symmetries;
  for (const Player from : both_players) {
    for (const Player to : both_players) {
      if (goals.kinds[index_of(from)] != goals.kinds[index_of(to)]) continue;
      for (Permutation& image :
           isomorphisms(*goals.graphs[index_of(from)], *goals.graphs[index_of(to)])) {
        const bool identity = from == to && std::ranges::is_sorted(image);
        if (!identity) symmetries.push_back({from, to, std::move(image)});
      }
    }
  }
  return symmetries;
}

}  // namespace winproof::connection

// Symmetries of a connection game: the isomorphisms between its graphs that keep the ends. The
// image of a proved link needs no search.
#pragma once

#include <vector>

#include "search/connection/board.hpp"
#include "search/connection/engine.hpp"

namespace winproof::connection {

// Where each cell and end goes.
using Permutation = std::vector<Vertex>;

// Some of the maps that carry one graph onto the other and ends to ends: all of them on the usual
// boards, but the search is cut short on graphs that have many or that hide them well.
std::vector<Permutation> isomorphisms(const Graph& from, const Graph& to);

// Turns whatever is true of one player's graph into a truth about that of `to`.
struct Symmetry {
  Player from;
  Player to;
  Permutation image;

  template <typename Set>
  Set operator()(const Set& cells) const {
    Set moved;
    for (const Vertex cell : cells) moved.add(image[cell]);
    return moved;
  }
};

// All but the identity, including those that swap the players.
std::vector<Symmetry> symmetries_of(const Goals& goals);

}  // namespace winproof::connection

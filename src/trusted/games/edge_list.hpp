// A file with an edge on each line, for graphs of moves and Shannon games.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "trusted/games/game_source.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/unused.hpp"

namespace winproof {

struct EdgeFormat {
  // Such as "from to". A first line with these two words is a header, unless an edge has one of
  // them. Certificates number vertices by this reading, so the list can never change.
  std::vector<std::string> headers;
  bool directed = false;  // then `a -> b` is an edge too
  Limit edges;
};

struct EdgeList {
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t line = 0;
  };

  std::vector<std::string> names;
  std::vector<Edge> edges;
  bool case_matters = false;  // two names differ only by letter case
  // For the game's title, where the file could be read in another way: ", in which ...".
  std::string reading;
  Unused unused;
};

// A file that a person could read in two ways is refused. The text in a certificate cannot be
// mended, so it is read as its writer read it, and `reading` says how.
EdgeList read_edge_list(const GameSource& source, const EdgeFormat& format);

}  // namespace winproof

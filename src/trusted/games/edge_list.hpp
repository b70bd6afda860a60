// A file with an edge on each line, for graphs of moves and Shannon games.
#pragma once

#include <algorithm>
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

  void add_reading(const std::string& text) {
    reading += (reading.empty() ? ", in which " : ", and ") + text;
  }

  bool same_graph(const EdgeList& other) const {
    const auto same = [&](const Edge& a, const Edge& b) {
      return names[a.from] == other.names[b.from] && names[a.to] == other.names[b.to];
    };
    return std::ranges::equal(edges, other.edges, same);
  }
};

// The option of a game whose file needs more than the plain form. It belongs to format 2.
inline constexpr const char* rows_option = "rows";

// The plain form, which is frozen: two words on a line, before any `#`.
EdgeList read_plain_edges(const GameSource& source, const EdgeFormat& format);

// A user's file is read as rows, and refused if a person could read it in two ways. If the plain
// form would read it otherwise, `source` gains rows_option. The text in a certificate is read as
// that option says.
EdgeList read_edge_list(GameSource& source, const EdgeFormat& format);

}  // namespace winproof

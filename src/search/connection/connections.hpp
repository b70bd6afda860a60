// The virtual connections of one player in one position. Each remembers its parents, so that the
// few that matter can be turned into lines.
#pragma once

#include <vector>

#include "search/connection/groups.hpp"
#include "search/connection/lines.hpp"

namespace winproof::connection {

// Groups come first, starting with the two ends; then the free cells.
using Point = std::uint16_t;
using ConnectionId = std::uint32_t;

template <typename Set>
struct Connections {
  enum class Kind : std::uint8_t { Adjacent, Bridge, Chain, Choice, CapturingChoice };

  struct Full {
    Set carrier;
    Point x;  // the lesser point
    Point y;
    Kind kind;
    Point via = 0;
    ConnectionId left = 0;  // the halves of a chain, or the range of a choice's options
    ConnectionId right = 0;
    bool replaced = false;  // by one with a smaller carrier
    LineId line = no_line;
  };

  // Two full connections that meet at a free cell.
  struct Semi {
    Set carrier;  // with the key
    ConnectionId left;
    ConnectionId right;
    Point key;
  };

  const Side<Set>* side = nullptr;
  Set stones;
  std::size_t groups = 0;
  std::vector<Point> point_of;  // by free cell
  std::vector<Vertex> vertex;   // by point, like the next two
  std::vector<Set> cell;        // empty for a group
  std::vector<Set> captured;    // by a stone there

  std::vector<Full> fulls;
  std::vector<Semi> semis;
  std::vector<ConnectionId> options;

  void reset(const Groups<Set>& view) {
    side = &view.side();
    stones = {};
    vertex.assign({side->source(), side->target()});
    for (const auto& group : view.all()) stones |= group.stones;
    for (const auto& group : view.all().subspan(2)) vertex.push_back(captain(group, view.free()));
    groups = vertex.size();
    cell.assign(groups, {});
    captured.assign(groups, {});
    point_of.resize(side->cells);
    for (const Vertex free : view.free()) {
      point_of[free] = static_cast<Point>(vertex.size());
      vertex.push_back(free);
      cell.push_back(Set::of(free));
      captured.push_back(view.captured_by(free));
    }
    fulls.clear();
    semis.clear();
    options.clear();
  }

  LineId prove(const Semi& semi, Lines<Set>& lines, Player player) {
    const LineId left = prove(semi.left, lines, player);
    const LineId line = lines.chain(left, prove(semi.right, lines, player), vertex[semi.key]);
    if (!fulls[semi.left].carrier.meets(fulls[semi.right].carrier)) return line;
    return lines.capture(line, captured[semi.key], stones | cell[semi.key]);
  }

  LineId prove(ConnectionId id, Lines<Set>& lines, Player player) {
    if (fulls[id].line == no_line) fulls[id].line = derive(fulls[id], lines, player);
    return fulls[id].line;
  }

 private:
  // The stone that stands for its group in every line: one that the group can hardly do without.
  Vertex captain(const typename Groups<Set>::Group& group, const Set& free) const {
    const auto liberties = [&](Vertex stone) { return (side->beside[stone] & free).size(); };
    Vertex best = group.stones.first();
    for (const Vertex stone : group.stones)
      best = liberties(stone) > liberties(best) ? stone : best;
    return best;
  }

  LineId derive(const Full& full, Lines<Set>& lines, Player player) {
    const auto path = [&](const Set& owned) {
      const Vertex from = vertex[full.x];
      return lines.path(player, from, vertex[full.y], side->path(from, vertex[full.y], owned));
    };
    if (full.kind == Kind::Adjacent) return path(stones);
    if (full.kind == Kind::Chain) {
      const LineId left = prove(full.left, lines, player);
      return lines.chain(left, prove(full.right, lines, player), vertex[full.via]);
    }
    if (full.kind == Kind::Bridge) {
      const Set one = Set::of(full.carrier.first());
      return lines.branch(std::array{path(stones | one), path(stones | (full.carrier - one))},
                          stones, {});
    }
    std::vector<LineId> choices;
    choices.reserve(full.right - full.left);
    for (ConnectionId i = full.left; i < full.right; ++i) {
      choices.push_back(prove(semis[options[i]], lines, player));
    }
    if (full.kind == Kind::Choice) return lines.branch(choices, stones, {});
    const Set& pair = captured[full.y];
    return lines.capture(lines.branch(choices, stones | pair, {}), pair, stones);
  }
};

}  // namespace winproof::connection

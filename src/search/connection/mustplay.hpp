// The must-play region (Hayward and others, 2003): the moves that are left to a player who faces
// threats. A move must spoil every threat, and must not be killed by the reply. When none is left,
// the threats add up to the opponent's proof.
#pragma once

#include <limits>
#include <vector>

#include "search/connection/groups.hpp"
#include "search/connection/lines.hpp"

namespace winproof::connection {

// Numbers of some carriers, with a small union, that have no more of `open` in common than all do.
template <typename Set>
std::vector<std::size_t> cover(std::span<const Set> carriers, Set open) {
  Set core = open;
  for (const Set& carrier : carriers) core &= carrier;
  open -= core;
  std::vector<std::size_t> chosen;
  Set zone;
  for (Set left = open; chosen.empty() || !left.empty();) {
    std::size_t best = 0;
    int least = std::numeric_limits<int>::max();
    for (std::size_t i = 0; i < carriers.size(); ++i) {
      if (!left.empty() && left.within(carriers[i])) continue;
      const int cost = (carriers[i] - zone).size() + (carriers[i] & left).size();
      if (cost < least) std::tie(best, least) = std::pair(i, cost);
    }
    chosen.push_back(best);
    zone |= carriers[best];
    left &= carriers[best];
  }
  for (std::size_t i = chosen.size(); i-- > 0 && chosen.size() > 1;) {
    Set left = open;
    for (const std::size_t other : chosen) {
      if (other != chosen[i]) left &= carriers[other];
    }
    if (left.empty()) chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return chosen;
}

template <typename Set>
struct MustPlay {
  Set moves;
  std::vector<std::size_t> threats;   // those that rule out the other moves,
  std::vector<ZoneLine::Kill> kills;  // with these

  // `attacker` makes the threats, and `carriers` has the free cells that each needs.
  MustPlay(const Groups<Set>& attacker, std::span<const Set> carriers) {
    const Set& free = attacker.free();
    Set vulnerable;
    if (attacker.side().joins) {
      for (const Vertex cell : free) {
        if (!attacker.killers(cell).empty()) vulnerable.add(cell);
      }
    }
    if (carriers.empty()) {
      moves = vulnerable == free ? free : free - vulnerable;
      return;
    }
    threats = cover(carriers, free - vulnerable);
    Set zone;
    moves = free;
    for (const std::size_t threat : threats) {
      zone |= carriers[threat];
      moves &= carriers[threat];
    }
    if (attacker.side().joins) find_killers(attacker, zone, vulnerable);
  }

 private:
  // Within the threats' own zone more cells are dead than on the whole board.
  void find_killers(const Groups<Set>& attacker, Set zone, const Set& vulnerable) {
    for (Set before; before != zone;) {
      before = zone;
      kills.clear();
      for (const Vertex cell : moves) {
        Set killers = attacker.killers(cell, zone) & zone;
        if (killers.empty() && vulnerable.has(cell)) killers = attacker.killers(cell);
        if (killers.empty()) continue;
        kills.push_back({cell, killers.first()});
        zone.add(killers.first());
      }
    }
    for (const auto& kill : kills) moves.remove(kill.victim);
  }
};

}  // namespace winproof::connection

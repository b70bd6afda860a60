// Fill-in: captured pairs go to their captor and dead cells to nobody, which changes no result.
// The idea is from Hayward and van Rijswijck's inferior cell analysis; here it needs no patterns.
#pragma once

#include <vector>

#include "search/connection/groups.hpp"

namespace winproof::connection {

template <typename Set>
struct Capture {
  Player player;
  Set pair;
  Set stones;  // the player's, just before
};

// Returns whether anything changed.
template <typename Set>
bool fill_for(Player player, const Side<Set>& side, State<Set>& state,
              std::vector<Capture<Set>>* captures) {
  if (!side.joins) return false;
  Set& stones = state.stones[index_of(player)];
  const Groups<Set> groups(side, stones, state.free);
  if (groups.connected()) return false;
  Set vulnerable;
  for (const Vertex cell : groups.free()) {
    const Set killers = groups.killers(cell);
    if (killers.empty()) continue;
    if (groups.dead(cell)) {
      state.free.remove(cell);
      continue;
    }
    vulnerable.add(cell);
    for (const Vertex other : killers& vulnerable& state.free) {
      if (!groups.killers(other).has(cell)) continue;
      const Set pair = Set::of(cell) | Set::of(other);
      if (captures != nullptr) captures->push_back({player, pair, stones});
      stones |= pair;
      state.free -= pair;
      break;
    }
  }
  return state.free != groups.free();
}

template <typename Set>
State<Set> filled(const Sides<Set>& sides, State<Set> state,
                  std::vector<Capture<Set>>* captures = nullptr) {
  Player player = opponent(state.mover);
  for (int quiet = 0; quiet < 2; player = opponent(player)) {
    quiet = fill_for(player, sides[index_of(player)], state, captures) ? 0 : quiet + 1;
  }
  return state;
}

}  // namespace winproof::connection

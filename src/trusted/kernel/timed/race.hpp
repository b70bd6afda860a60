// What is left of a positional game: for each goal that a player can still complete in time, the
// cells that it lacks. Claiming a cell that no goal lacks is a pass. docs/trust.md argues why a
// race has the same winner as its position.
#pragma once

#include <algorithm>
#include <bitset>
#include <type_traits>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/kernel/timed/positional.hpp"

namespace winproof {

namespace limits {
inline constexpr Limit race_cells{"cells in a timed strategy", 510};
inline constexpr Limit race_turns{"turns in a timed strategy", 1024};
inline constexpr Limit race_paths{"short paths of a graph", 1U << 19U};
inline constexpr Limit race_steps{"steps in listing the short paths of a graph", 1U << 23U};
}  // namespace limits

// For speed only: calls `use` with the narrowest width that holds the cells and a graph's ends.
template <typename Use>
auto with_race_width(const PositionalGame& game, Use use) {
  limits::race_cells.check(game.cells());
  if (game.cells() + 2 <= 64) return use(std::integral_constant<std::size_t, 64>());
  if (game.cells() + 2 <= 128) return use(std::integral_constant<std::size_t, 128>());
  return use(std::integral_constant<std::size_t, limits::race_cells.most + 2>());
}

template <std::size_t Width>
class Race {
 public:
  using Cells = std::bitset<Width>;
  using Needs = std::vector<Cells>;

  // The position must be valid, and the game must outlive the race.
  Race(const PositionalGame& game, const Position& position)
      : game_(&game), time_(game.time(position)), deadline_(game.turns.size()) {
    limits::race_turns.check(deadline_);
    const std::array stones{cells_of(game.stones(position, Player::First)),
                            cells_of(game.stones(position, Player::Second))};
    for (const Player player : both_players) {
      const std::size_t own = index_of(player);
      for (const Bits& set : game.sets[own]) {
        const Cells cells = cells_of(set);
        if ((cells & stones[1 - own]).none()) needs_[own].push_back(cells & ~stones[own]);
      }
      drop_late(player);
    }
    if (game.graph) add_paths(stones[0], ~(stones[0] | stones[1]));
  }

  static Cells cells_of(const Bits& bits) {
    Cells cells;
    for (std::size_t i = bits.words().size(); i-- > 0;)
      cells = cells << 64 | Cells(bits.words()[i]);
    return cells;
  }

  std::size_t time() const { return time_; }
  const Needs& needs(Player player) const { return needs_[index_of(player)]; }
  // Only while there is no winner.
  Player mover() const { return game_->turns.at(time_); }
  Cells allowed() const { return time_ == 0 ? cells_of(game_->first_moves) : ~Cells(); }

  std::size_t turns_left(Player player) const {
    const auto turns = std::span(game_->turns).subspan(time_, deadline_ - time_);
    return static_cast<std::size_t>(std::ranges::count(turns, player));
  }

  // There is one by the deadline.
  std::optional<Player> winner() const {
    const auto done = [](const Needs& needs) { return std::ranges::count(needs, Cells()) > 0; };
    if (needs_[0].empty() || done(needs_[1])) return Player::Second;
    return done(needs_[0]) ? std::optional(Player::First) : std::nullopt;
  }

  Race after(Move cell) const {
    Race next(*game_, time_ + 1, deadline_);
    const std::size_t own = index_of(mover());
    const std::size_t turns = next.turns_left(mover());
    Needs& kept = next.needs_[own];
    kept.reserve(needs_[own].size());
    for (Cells need : needs_[own]) {
      if (need[cell]) kept.push_back(need.reset(cell));
    }
    // A goal that lacks all that another lacks is never completed first.
    const std::span<const Cells> advanced(kept.data(), kept.size());
    for (const Cells& need : needs_[own]) {
      if (need[cell] || need.count() > turns) continue;
      const auto within = [&](const Cells& other) { return (other & ~need).none(); };
      if (std::ranges::none_of(advanced, within)) kept.push_back(need);
    }
    next.needs_[1 - own] = needs_[1 - own];
    std::erase_if(next.needs_[1 - own], [&](const Cells& need) { return need[cell]; });
    return next;
  }

  // A race that is no better for the player, who gives up every goal that leaves `zone`. The first
  // player also undertakes to win within `moves` moves.
  Race narrowed(Player player, const Cells& zone, std::size_t moves) const {
    Race race = *this;
    std::erase_if(race.needs_[index_of(player)],
                  [&](const Cells& need) { return (need & ~zone).any(); });
    if (player == Player::First && time_ + moves < deadline_) {
      race.deadline_ = time_ + moves;
      for (const Player either : both_players) race.drop_late(either);
    }
    return race;
  }

  // The cells that some goal lacks without lacking `cell`. To claim any other is no better than to
  // claim `cell`.
  Cells rivals(Move cell) const {
    Cells cells;
    for (const Needs& needs : needs_) {
      for (const Cells& need : needs) {
        if (!need[cell]) cells |= need;
      }
    }
    return cells;
  }

  bool operator==(const Race& other) const {
    return game_ == other.game_ && time_ == other.time_ && deadline_ == other.deadline_ &&
           std::ranges::is_permutation(needs_[0], other.needs_[0]) &&
           std::ranges::is_permutation(needs_[1], other.needs_[1]);
  }

 private:
  Race(const PositionalGame& game, std::size_t time, std::size_t deadline)
      : game_(&game), time_(time), deadline_(deadline) {}

  void drop_late(Player player) {
    const std::size_t turns = turns_left(player);
    std::erase_if(needs_[index_of(player)],
                  [&](const Cells& need) { return need.count() > turns; });
  }

  // The first player's goals in a graph: the free cells of each short path that has no shortcut.
  void add_paths(const Cells& owned, const Cells& free) {
    const Graph& graph = *game_->graph;
    std::vector<Cells> adjacent(graph.vertices);  // directly, or through owned cells
    for (const auto& [u, v] : graph.edges) adjacent[u][v] = adjacent[v][u] = true;
    for (std::size_t via = 0; via < graph.cells; ++via) {
      for (Cells& neighbours : adjacent) {
        if (owned[via] && neighbours[via]) neighbours |= adjacent[via];
      }
    }
    // near[n]: the free cells that begin a path of at most n free cells to the target.
    std::vector<Cells> near(turns_left(Player::First) + 1);
    for (std::size_t n = 1; n < near.size(); ++n) {
      for (std::size_t v = 0; v < graph.cells; ++v) {
        near[n][v] = free[v] && (adjacent[v][graph.target()] || (adjacent[v] & near[n - 1]).any());
      }
    }
    std::uint64_t steps = 0;
    const auto extend = [&](const auto& self, std::size_t end, Cells path, Cells touched) -> void {
      limits::race_steps.check(++steps);
      limits::race_paths.check(needs_[0].size());
      if (adjacent[end][graph.target()]) return needs_[0].push_back(path);
      const Cells onward = adjacent[end] & ~touched & near[near.size() - 1 - path.count()];
      for (std::size_t v = 0; v < graph.cells; ++v) {
        if (onward[v]) self(self, v, Cells(path).set(v), touched | adjacent[end]);
      }
    };
    extend(extend, graph.source(), {}, {});
  }

  const PositionalGame* game_;
  std::size_t time_;
  std::size_t deadline_;
  std::array<Needs, 2> needs_;
};

}  // namespace winproof

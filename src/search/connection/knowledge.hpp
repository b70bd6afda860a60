// What a search has proved: its lines, and an index of those that join the two ends.
#pragma once

#include <numeric>

#include "search/connection/engine.hpp"
#include "search/connection/facts.hpp"
#include "search/connection/fill.hpp"

namespace winproof::connection {

template <typename Set>
class Knowledge {
 public:
  using Fact = typename Facts<Set>::Fact;

  // Facts are indexed by player and by the work that they took. Only the newest of the cheap ones
  // are consulted, so that a look costs about the same however long the search has run.
  static constexpr std::size_t tiers = 3;
  static constexpr std::size_t index_count = 2 * tiers;
  static constexpr std::uint32_t most_work = ~std::uint32_t{0};
  static std::size_t index_for(Player player, std::size_t tier) {
    return tiers * index_of(player) + tier;
  }

  Knowledge(const Goals& goals, std::size_t bytes_for_lines)
      : sides{Side<Set>(*goals.graphs[0], goals.kinds[0]),
              Side<Set>(*goals.graphs[1], goals.kinds[1])},
        symmetries(symmetries_of(goals)),
        lines(sides, bytes_for_lines) {
    for (std::size_t i = 0; i < index_count; ++i) indexes_.emplace_back(sides[0]);
  }

  const Side<Set>& side(Player player) const { return sides[index_of(player)]; }
  const Facts<Set>& index(std::size_t number) const { return indexes_[number]; }
  std::size_t oldest_consulted(std::size_t number) const {
    constexpr std::size_t block = Facts<Set>::block_size;
    constexpr std::size_t window = 8192;
    const std::size_t size = indexes_[number].size();
    return number % tiers == tiers - 1 || size < window ? 0 : (size - window) / block * block;
  }
  std::size_t bytes() const {
    std::size_t total = lines.bytes();
    for (const Facts<Set>& facts : indexes_) total += facts.bytes();
    return total;
  }

  LineId line_of(const Fact& fact) {
    return fact.symmetry != nullptr ? lines.mirror(fact.line, *fact.symmetry) : fact.line;
  }

  void remember(LineId id, std::uint64_t nodes) {
    const auto work = static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, most_work));
    if (work == 0 || !promote(id, work)) return;
    const auto& line = lines[id];
    indexes_[index_for(line.player, tier_of(work))].add({line.owned, line.zone, id, work, nullptr});
    if (work == 1) return;
    for (const Symmetry& symmetry : symmetries) {
      if (symmetry.from != line.player) continue;
      indexes_[index_for(symmetry.to, tier_of(work))].add(
          {symmetry(line.owned), symmetry(line.zone), id, work, &symmetry});
    }
  }

  // From a line that fits the filled position, to one that fits `state` itself.
  LineId unfill(LineId id, const State<Set>& state) {
    const Player player = lines[id].player;
    if (lines[id].owned.meets(state.free)) {
      std::vector<Capture<Set>> captures;
      filled(sides, state, &captures);
      for (auto capture = captures.rbegin(); capture != captures.rend(); ++capture) {
        if (capture->player == player) id = lines.capture(id, capture->pair, capture->stones);
      }
    }
    return side(player).joins ? generalise(id) : id;
  }

  // Keeps the facts that took at least `least_work`, and the lines in `pinned`, which it renumbers.
  void thin(std::uint32_t least_work, std::span<LineId* const> pinned) {
    std::vector<LineId> roots;
    for (const LineId* line : pinned) roots.push_back(*line);
    std::vector<std::pair<Facts<Set>*, Fact>> kept;
    for (Facts<Set>& facts : indexes_) {
      for (std::size_t i = 0; i < facts.size(); ++i) {
        if (facts[i].work < least_work) continue;
        kept.emplace_back(&facts, facts[i]);
        roots.push_back(facts[i].line);
      }
      facts.clear();
    }
    const std::vector<LineId> renamed = lines.keep_only(roots);
    indexed_tier_.clear();
    for (LineId* line : pinned) *line = renamed[*line];
    for (auto& [facts, fact] : kept) {
      fact.line = renamed[fact.line];
      promote(fact.line, fact.work);
      facts->add(fact);
    }
  }

  const Sides<Set> sides;
  const std::vector<Symmetry> symmetries;
  Lines<Set> lines;

 private:
  static std::size_t tier_of(std::uint32_t work) { return work < 8 ? 0 : work < 128 ? 1 : 2; }

  // False if the line is in that tier or a higher one already.
  bool promote(LineId id, std::uint32_t work) {
    if (indexed_tier_.size() <= id) indexed_tier_.resize(lines.size());
    if (indexed_tier_[id] > tier_of(work)) return false;
    indexed_tier_[id] = static_cast<std::uint8_t>(tier_of(work) + 1);
    return true;
  }

  // Within its own zone, a link captures stones that it then need not own.
  LineId generalise(LineId id) {
    const Side<Set>& graph = side(lines[id].player);
    for (const Vertex stone : lines[id].owned) {
      const Set owned = lines[id].owned;
      const Set zone = lines[id].zone;
      if (!owned.has(stone)) continue;
      for (const Vertex other : graph.beside[stone] & zone) {
        const Set pair = Set::of(stone) | Set::of(other);
        const auto kills = [&](Vertex killer, Vertex victim) {
          return graph.joins_neighbours(killer, victim, owned - pair, zone);
        };
        if (!kills(stone, other) || !kills(other, stone)) continue;
        id = lines.capture(id, pair, owned);
        break;
      }
    }
    return id;
  }

  std::vector<Facts<Set>> indexes_;
  std::vector<std::uint8_t> indexed_tier_;  // by line: its highest tier plus one, or zero
};

}  // namespace winproof::connection

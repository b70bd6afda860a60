// What a search has proved: its lines, and an index of those that join the two ends.
#pragma once

#include <numeric>

#include "search/connection/engine.hpp"
#include "search/connection/facts.hpp"
#include "search/connection/fill.hpp"
#include "search/connection/transcript.hpp"
#include "search/connection/tune.hpp"

namespace winproof::connection {
TUNEI(MINW, 1);
TUNEI(SYMW, 4);
TUNEI(SWAPS, 1);

template <typename Set>
class Knowledge {
 public:
  using Fact = typename Facts<Set>::Fact;

  explicit Knowledge(const Goals& goals)
      : sides{Side<Set>(*goals.graphs[0], goals.kinds[0]),
              Side<Set>(*goals.graphs[1], goals.kinds[1])},
        lines(sides),
        facts_{Facts<Set>(sides[0]), Facts<Set>(sides[1])} {
    Permutation identity(sides[0].cells + 2);
    std::iota(identity.begin(), identity.end(), 0);
    for (const Player from : both_players) {
      for (const Player to : both_players) {
        if (side(from).joins != side(to).joins || (from != to && !SWAPS)) continue;
        for (auto& image :
             isomorphisms(*goals.graphs[index_of(from)], *goals.graphs[index_of(to)])) {
          if (from != to || image != identity) symmetries.push_back({from, to, std::move(image)});
        }
      }
    }
  }

  const Side<Set>& side(Player player) const { return sides[index_of(player)]; }
  const Facts<Set>& facts(Player player) const { return facts_[index_of(player)]; }
  std::size_t bytes() const { return lines.bytes() + facts_[0].bytes() + facts_[1].bytes(); }

  LineId line_of(const Fact& fact) {
    return fact.symmetry != nullptr ? lines.mirror(fact.line, *fact.symmetry) : fact.line;
  }

  void remember(LineId id, std::uint64_t nodes) {
    if (nodes < static_cast<std::uint64_t>(MINW)) return;
    const auto work = static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, no_line));
    const auto& line = lines[id];
    if (known_.size() <= id) known_.resize(lines.size());
    if (known_[id] && work < no_line) return;
    known_[id] = true;
    facts_[index_of(line.player)].add({line.owned, line.zone, id, work, nullptr});
    if (nodes < static_cast<std::uint64_t>(SYMW)) return;
    for (const Symmetry& symmetry : symmetries) {
      if (symmetry.from != line.player) continue;
      facts_[index_of(symmetry.to)].add(
          {symmetry(line.owned), symmetry(line.zone), id, work, &symmetry});
    }
  }

  // From a line that fits the filled position, to one that fits `state` itself.
  LineId unfill(LineId id, const State<Set>& state) {
    if ((lines[id].owned & state.free).empty()) return id;
    std::vector<Capture<Set>> captures;
    filled(sides, state, &captures);
    for (auto capture = captures.rbegin(); capture != captures.rend(); ++capture) {
      if (capture->player == lines[id].player)
        id = lines.capture(id, capture->pair, capture->stones);
    }
    return id;
  }

  // Keeps the facts that took at least `least_work`, and the lines in `pinned`, which it renumbers.
  void thin(std::uint32_t least_work, std::vector<LineId>& pinned) {
    std::vector<LineId> roots = pinned;
    std::array<std::vector<Fact>, 2> kept;
    for (std::size_t i = 0; i < 2; ++i) {
      for (const Fact& fact : facts_[i].all()) {
        if (fact.work < least_work) continue;
        kept[i].push_back(fact);
        roots.push_back(fact.line);
      }
      facts_[i].clear();
    }
    const std::vector<LineId> renamed = lines.keep_only(roots);
    known_.assign(lines.size(), false);
    for (LineId& line : pinned) line = renamed[line];
    for (std::size_t i = 0; i < 2; ++i) {
      for (Fact& fact : kept[i]) {
        fact.line = renamed[fact.line];
        known_[fact.line] = true;
        facts_[i].add(fact);
      }
    }
  }

  const Sides<Set> sides;
  std::vector<Symmetry> symmetries;
  Lines<Set> lines;

 private:
  std::array<Facts<Set>, 2> facts_;
  std::vector<bool> known_;  // the lines that are in the index
};

}  // namespace winproof::connection

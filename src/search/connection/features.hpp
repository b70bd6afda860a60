// What the guide is told about each free cell. Changing any of it calls for new weights.
#pragma once

#include <cmath>

#include "search/connection/analysis.hpp"
#include "search/connection/guide.hpp"
#include "search/connection/resistance.hpp"

namespace winproof::connection {

// What the search knows about a position besides its connections.
template <typename Set>
struct Context {
  Set live;
  std::vector<Set> threats;       // the carriers of those against the mover
  std::vector<Set> lost_threats;  // of the mover's, before the last move
  Set lost_keys;
  Set last_key;  // of the newest of those
  Set last_move;
};

template <typename Set>
class FeatureExtractor {
 public:
  const Features& features() const { return features_; }
  // How much of both players' current passes through the row's cell.
  float current(std::size_t row) const {
    return features_.rows[row].values[0] + features_.rows[row].values[side_features];
  }

  void extract(const Analysis<Set>& ours, const Analysis<Set>& theirs, const Set& free,
               const Context<Set>& context) {
    features_.rows.assign(static_cast<std::size_t>(free.size()), {});
    features_.touched.clear();
    row_of_.resize(ours.side().cells);
    std::uint16_t count = 0;
    for (const Vertex cell : free) row_of_[cell] = count++;
    if (ours.side().joins) describe_side(ours, 0);
    if (theirs.side().joins) describe_side(theirs, side_features);

    const float room = std::log(static_cast<float>(std::min(free.size(), 60))) - 3;
    const float choice = std::log(static_cast<float>(context.live.size())) - 2;
    for (const Vertex cell : free) {
      Features::Row& row = features_.rows[row_of_[cell]];
      row.live = context.live.has(cell);
      std::ranges::copy(
          std::array{1.0F, room, choice, flag(row.live), share(context.threats, cell),
                     share(context.lost_threats, cell), flag(context.lost_keys.has(cell)),
                     flag(context.last_key.has(cell)),
                     flag(ours.side().beside[cell].meets(context.last_move)),
                     flag(context.threats.empty())},
          row.values.begin() + 2 * side_features);
      row.touches = {list({}), list(ours.joined(cell)), list(theirs.joined(cell))};
    }
  }

 private:
  static constexpr std::size_t side_features = 19;  // the mover's come first, then the opponent's
  using Pair = typename HSearch<Set>::Pair;

  static float flag(bool holds) { return holds ? 1 : 0; }
  static float share(const std::vector<Set>& carriers, Vertex cell) {
    const auto count = std::ranges::count_if(carriers, [&](const Set& c) { return c.has(cell); });
    return static_cast<float>(count) / (static_cast<float>(carriers.size()) + 0.5F);
  }
  static float strength(const Set& carrier) { return 4 / static_cast<float>(4 + carrier.size()); }
  static float full_strength(const Pair& pair) {
    return pair.fulls > 0 ? strength(pair.shortest) : 0;
  }
  static float semi_strength(const Pair& pair) {
    return pair.fulls > 0 ? 1 : pair.semis > 0 ? strength(pair.semi_core) : 0;
  }

  std::uint32_t list(const Set& cells) {
    for (const Vertex cell : cells) features_.touched.push_back(row_of_[cell]);
    return static_cast<std::uint32_t>(features_.touched.size());
  }

  // Every full connection is a wire, and the shorter its carrier the better it conducts.
  float solve_circuit(const HSearch<Set>& search) {
    const Connections<Set>& found = search.found();
    circuit_.reset(found.vertex.size());
    for (const auto& full : found.fulls) {
      if (full.x < found.groups) break;
      circuit_.connect(full.x, full.y, strength(full.carrier));
    }
    for (std::size_t group = 0; group < found.groups; ++group) {
      for (std::size_t other = group + 1; other < found.vertex.size(); ++other) {
        const Pair& pair = search.pair(group, other);
        if (pair.fulls > 0) circuit_.connect(group, other, 2 * full_strength(pair));
      }
    }
    return circuit_.solve();
  }

  // Where an intrusion would spoil a connection, and where a stone would finish one.
  struct Needs {
    Set to_ends;
    Set to_groups;
    Set to_finish;
  };
  static Needs needs_of(const HSearch<Set>& search) {
    Needs needs;
    for (std::size_t other = 2; other < search.found().groups; ++other) {
      for (std::size_t group = 0; group < other; ++group) {
        const Pair& pair = search.pair(group, other);
        if (pair.fulls > 0) (group < 2 ? needs.to_ends : needs.to_groups) |= pair.full_core;
        if (pair.fulls == 0 && pair.semis > 0) needs.to_finish |= pair.semi_core;
      }
    }
    return needs;
  }

  void describe_side(const Analysis<Set>& analysis, std::size_t first) {
    const HSearch<Set>& search = analysis.search();
    const Connections<Set>& found = search.found();
    const float conductance = std::log(solve_circuit(search) + 0.5F) - 2;
    const Needs needs = needs_of(search);
    const Side<Set>& side = analysis.side();
    const Set edges = side.beside[side.source()] | side.beside[side.target()];
    for (std::size_t point = found.groups; point < found.vertex.size(); ++point) {
      const Vertex cell = found.vertex[point];
      const Pair& source = search.pair(0, point);
      const Pair& target = search.pair(1, point);
      float to_groups = 0;
      float semi_to_groups = 0;
      for (std::size_t group = 2; group < found.groups; ++group) {
        to_groups += full_strength(search.pair(group, point));
        semi_to_groups += semi_strength(search.pair(group, point));
      }
      const std::array<float, side_features> values{
          5 * circuit_.current(point),
          std::abs(2 * circuit_.voltage(point) - 1),
          conductance,
          std::max(full_strength(source), full_strength(target)),
          std::min(full_strength(source), full_strength(target)),
          std::max(semi_strength(source), semi_strength(target)),
          std::min(semi_strength(source), semi_strength(target)),
          flag(source.fulls > 0 || target.fulls > 0),
          to_groups,
          semi_to_groups / 2,
          flag(!found.captured[point].empty()),
          static_cast<float>(std::min(analysis.joined(cell).size(), 20)) / 8,
          flag(analysis.vulnerable().has(cell)),
          static_cast<float>(std::min(analysis.victims(cell).size(), 4)) / 2,
          flag(needs.to_ends.has(cell)),
          flag(needs.to_groups.has(cell)),
          flag(needs.to_finish.has(cell)),
          static_cast<float>(std::min((side.beside[cell] & found.stones).size(), 4)) / 2,
          flag(edges.has(cell))};
      std::ranges::copy(values, features_.rows[row_of_[cell]].values.begin() + first);
    }
  }

  Features features_;
  std::vector<std::uint16_t> row_of_;
  Resistors circuit_;
};

}  // namespace winproof::connection

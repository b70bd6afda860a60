// Heaps as rows of counters, and nim values as a plot.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "report/markup.hpp"
#include "trusted/check/finding.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof::report {

// Absent unless the game is one of heaps.
std::optional<std::vector<std::uint64_t>> drawn_heaps(const Ruleset& ruleset,
                                                      const Position& position);
Picture heaps_picture(const std::vector<std::uint64_t>& heaps);

struct ValueSeries {
  std::vector<std::uint64_t> values;  // from heap 0
  std::uint64_t period = 0;           // 0 if none is claimed
  std::uint64_t preperiod = 0;
  bool cut = false;
};

// Absent unless the claim is about the values of single heaps.
std::optional<ValueSeries> value_series(const Finding& finding, std::size_t most_values);
Picture values_plot(const ValueSeries& series);

}  // namespace winproof::report

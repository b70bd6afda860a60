#include "report/heap_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "describe/description.hpp"
#include "trusted/text/text.hpp"

namespace winproof::report {
namespace {

constexpr std::uint64_t counters_in_row = 20;
constexpr std::uint64_t most_counters = 100;  // web/board.js agrees

// 1, 2 or 5 times a power of ten, so that there are about `ticks` at most.
std::uint64_t tick_step(std::uint64_t top, std::uint64_t ticks) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (top / step <= ticks) return step;
    }
  }
}

struct PlotFrame {
  static constexpr double left = 52;
  static constexpr double right = 748;
  static constexpr double top = 34;
  static constexpr double bottom = 290;

  std::uint64_t heaps;
  std::uint64_t highest;

  double edge(std::uint64_t heap) const {
    return left + (right - left) * static_cast<double>(heap) / static_cast<double>(heaps);
  }
  double x(std::uint64_t heap) const { return (edge(heap) + edge(heap + 1)) / 2; }
  double y(std::uint64_t value) const {
    return bottom - 12 -
           (bottom - top - 24) * static_cast<double>(value) / static_cast<double>(highest);
  }
};

std::string plot_axes(const PlotFrame& frame) {
  std::string shapes;
  for (std::uint64_t value = 0; value <= frame.highest; value += tick_step(frame.highest, 8)) {
    shapes += fmt::format(
        R"(<path class="grid" d="M{} {:.1f}H{}"/><text class="axis end" x="{}" y="{:.1f}">{}</text>)",
        PlotFrame::left, frame.y(value), PlotFrame::right, PlotFrame::left - 6, frame.y(value) + 4,
        value);
  }
  for (std::uint64_t heap = 0; heap < frame.heaps; heap += tick_step(frame.heaps, 12)) {
    shapes += fmt::format(R"(<text class="axis" x="{:.1f}" y="{}">{}</text>)", frame.x(heap),
                          PlotFrame::bottom + 16, heap);
  }
  return shapes +
         R"svg(<text class="axis" x="400" y="326">heap size</text>)svg"
         R"svg(<text class="axis" transform="translate(13 162) rotate(-90)">nim value</text>)svg";
}

std::string period_bands(const PlotFrame& frame, const ValueSeries& series) {
  if (series.period == 0) return {};
  std::string shapes;
  for (std::uint64_t from = series.preperiod; from < frame.heaps; from += series.period) {
    const double end = frame.edge(std::min(from + series.period, frame.heaps));
    shapes +=
        fmt::format(R"(<rect class="period{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}"/>)",
                    from == series.preperiod ? " earliest" : "", frame.edge(from), PlotFrame::top,
                    end - frame.edge(from), PlotFrame::bottom - PlotFrame::top);
  }
  const double middle =
      (frame.edge(series.preperiod) + frame.edge(series.preperiod + series.period)) / 2;
  return shapes +
         fmt::format(R"(<text class="heading" x="{:.0f}" y="22">period {}, from heap {} on</text>)",
                     std::clamp(middle, 180.0, 620.0), series.period, series.preperiod);
}

}  // namespace

std::optional<std::vector<std::uint64_t>> drawn_heaps(const Ruleset& ruleset,
                                                      const Position& position) {
  const std::optional<Ruleset::Options> options = describe(ruleset).position_options(position);
  if (!options || !options->contains("heaps")) return std::nullopt;
  std::vector<std::uint64_t> heaps;
  for (const std::string& size : split_words(options->at("heaps"), ", ")) {
    heaps.push_back(parse_number(size).value_or(0));
  }
  return heaps;
}

Picture heaps_picture(const std::vector<std::uint64_t>& heaps) {
  Picture picture{0, 0, "The heaps", ""};
  std::size_t digits = 1;
  for (const std::uint64_t heap : heaps) digits = std::max(digits, std::to_string(heap).size());
  const double left = 10 * static_cast<double>(digits) + 4;
  for (const std::uint64_t heap : heaps) {
    picture.height += 34;
    picture.shapes += fmt::format(R"(<text class="heading end" x="{}" y="{}">{}</text>)", left,
                                  picture.height - 12, heap);
    picture.width = std::max(picture.width, left);
    for (std::uint64_t i = 0; heap <= most_counters && i < heap; ++i) {
      if (i > 0 && i % counters_in_row == 0) picture.height += 24;
      const double x = left + 22 + 24 * static_cast<double>(i % counters_in_row);
      picture.shapes += fmt::format(R"(<circle class="counter" cx="{}" cy="{}" r="10"/>)", x,
                                    picture.height - 17);
      picture.width = std::max(picture.width, x + 12);
    }
  }
  return picture;
}

std::optional<ValueSeries> value_series(const Finding& finding, std::size_t most_values) {
  const auto* list = finding.as<HeapValues>();
  if (list == nullptr || !list->are_nim_values || list->heap_count != 1) return std::nullopt;
  ValueSeries series{{list->entries->begin(), list->entries->end()}};
  if (list->period && list->period->start + list->period->length <= series.values.size()) {
    series.period = list->period->length;
    series.preperiod = list->period->start;
    // Three turns of the period show that it is one.
    const std::size_t wanted =
        std::min<std::size_t>(series.preperiod + 3 * series.period, most_values);
    while (series.values.size() < wanted) {
      series.values.push_back(series.values[series.values.size() - series.period]);
    }
  }
  series.cut = series.values.size() > most_values;
  if (series.cut) series.values.resize(most_values);
  return series;
}

Picture values_plot(const ValueSeries& series) {
  const PlotFrame frame{series.values.size(),
                        std::max<std::uint64_t>(std::ranges::max(series.values), 1)};
  const double radius = std::clamp((frame.edge(1) - frame.edge(0)) * 0.45, 0.9, 5.0);
  std::string shapes = period_bands(frame, series) + plot_axes(frame);
  for (std::size_t heap = 0; heap < series.values.size(); ++heap) {
    const std::uint64_t value = series.values[heap];
    shapes +=
        fmt::format(R"(<circle class="value{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}">)"
                    "<title>heap {}: {}</title></circle>\n",
                    value == 0 ? " zero" : "", frame.x(heap), frame.y(value), radius, heap, value);
  }
  return {760, 334, "The nim value of each heap size", shapes};
}

}  // namespace winproof::report

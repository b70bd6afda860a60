// Draws the lemmas in layers: each stands one above the highest that it uses. An arrow that skips
// a layer gets a gap of its own there, so that it never runs behind a box.
#include <fmt/format.h>

#include <algorithm>

#include "report/lemma_graph.hpp"

namespace winproof::report {
namespace {

constexpr double box_height = 34;
constexpr double box_gap = 18;
constexpr double layer_height = 84;

class LemmaLayout {
 public:
  explicit LemmaLayout(const std::vector<LemmaNode>& nodes) : nodes_(nodes) {
    for (const LemmaNode& node : nodes) add_box(node);
    for (const auto& layer : layers_) width_ = std::max(width_, width_of(layer));
    for (std::vector<std::size_t>& layer : layers_) place(layer);
  }

  Picture picture() const {
    std::string shapes;
    for (const Slot& slot : slots_) shapes += lines_into(slot);
    for (std::size_t i = 0; i < nodes_.size(); ++i) shapes += box(i);
    return {width_, y_of(0) + box_height / 2 + 4, "The lemmas, each above those that it uses",
            shapes};
  }

 private:
  // A box, or a gap of no width.
  struct Slot {
    std::size_t layer = 0;
    double width = 0;
    std::vector<std::size_t> below = {};
    double x = 0;  // of its middle
  };

  std::size_t add_slot(const Slot& slot) {
    layers_.resize(std::max(layers_.size(), slot.layer + 1));
    layers_[slot.layer].push_back(slots_.size());
    slots_.push_back(slot);
    return slots_.size() - 1;
  }

  void add_box(const LemmaNode& node) {
    Slot slot{0, 26 + 8.2 * static_cast<double>(node.name.size())};
    for (const std::size_t used : node.uses)
      slot.layer = std::max(slot.layer, slots_[columns_[used][0]].layer + 1);
    for (const std::size_t used : node.uses) {
      std::vector<std::size_t>& column = columns_[used];
      const std::size_t base = slots_[column[0]].layer;
      while (base + column.size() < slot.layer)
        column.push_back(add_slot({base + column.size(), 0, {column.back()}}));
      slot.below.push_back(column[slot.layer - 1 - base]);
    }
    columns_.push_back({add_slot(slot)});
  }

  double width_of(const std::vector<std::size_t>& layer) const {
    double width = 0;
    for (const std::size_t i : layer) width += slots_[i].width + box_gap;
    return width;
  }

  // Each slot goes as near to the middle of those below it as the others leave room for.
  void place(std::vector<std::size_t>& layer) {
    for (const std::size_t i : layer) {
      Slot& slot = slots_[i];
      for (const std::size_t below : slot.below)
        slot.x += slots_[below].x / static_cast<double>(slot.below.size());
    }
    std::ranges::stable_sort(layer, {}, [&](std::size_t i) { return slots_[i].x; });
    double left = 0;
    double spare = width_ - width_of(layer);
    for (const std::size_t i : layer) {
      const double half = (slots_[i].width + box_gap) / 2;
      const double shift = std::clamp(slots_[i].x - half - left, 0.0, std::max(spare, 0.0));
      slots_[i].x = left + shift + half;
      left += shift + 2 * half;
      spare -= shift;
    }
  }

  double y_of(std::size_t layer) const {
    return box_height / 2 + 4 +
           layer_height * static_cast<double>(std::max(layers_.size(), layer + 1) - 1 - layer);
  }

  std::string lines_into(const Slot& slot) const {
    std::string shapes;
    const double end = y_of(slot.layer) + box_height / 2;
    const double start = y_of(slot.layer) + layer_height - box_height / 2;
    for (const std::size_t below : slot.below) {
      const double from = slots_[below].x;
      const double to = slot.x + (from - slot.x) / width_ * slot.width * 0.8;
      shapes += fmt::format(
          R"(<path class="use" d="M{0:.0f} {1}C{0:.0f} {2} {3:.0f} {4} {3:.0f} {5}V{6}"/>)", from,
          start, start - 24, to, end + 30, end + 6, end - box_height);
      if (slot.width > 0)
        shapes += fmt::format(R"(<path class="arrow" d="M{:.0f} {}l4 8h-8z"/>)", to, end);
    }
    return shapes;
  }

  std::string box(std::size_t i) const {
    const LemmaNode& node = nodes_[i];
    const Slot& slot = slots_[columns_[i][0]];
    return fmt::format(R"(<a href="#lemma-{}" class="lemma{}{}"><title>{}</title>)"
                       R"(<rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{}" rx="{}"/>)"
                       R"(<text x="{:.0f}" y="{:.0f}">{}</text></a>)"
                       "\n",
                       node.number, node.by_induction ? " induction" : "",
                       i + 1 == nodes_.size() ? " final" : "", escaped(node.statement),
                       slot.x - slot.width / 2, y_of(slot.layer) - box_height / 2, slot.width,
                       box_height, node.by_induction ? 17 : 3, slot.x, y_of(slot.layer) + 5,
                       escaped(node.name));
  }

  const std::vector<LemmaNode>& nodes_;
  std::vector<Slot> slots_;
  std::vector<std::vector<std::size_t>> layers_;
  std::vector<std::vector<std::size_t>> columns_;  // for each lemma, its box and the gaps above it
  double width_ = 0;
};

}  // namespace

Picture LemmaGraph::picture() const { return LemmaLayout(nodes).picture(); }

}  // namespace winproof::report

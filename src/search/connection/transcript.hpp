// Between the search's lines and the kernel's, which leave out whatever the premises imply.
#pragma once

#include "emit/zone_writer.hpp"
#include "search/connection/knowledge.hpp"

namespace winproof::connection {

// Numbers the lines that are asked for and those they rest on, each close to its premises.
template <typename Set>
class Transcript {
 public:
  // `numbers` has those of the lines that are written already. The rest go on from `first`.
  explicit Transcript(const Lines<Set>& lines, std::vector<std::uint32_t> numbers = {},
                      std::uint32_t first = 0)
      : lines_(&lines), numbers_(std::move(numbers)), first_(first) {
    numbers_.resize(lines.size(), no_line);
  }

  std::uint32_t number(LineId id) {
    if (numbers_[id] != no_line) return numbers_[id];
    for (const LineId premise : lines_->premises((*lines_)[id])) number(premise);
    numbers_[id] = end();
    order_.push_back(id);
    return numbers_[id];
  }

  std::uint32_t end() const { return first_ + static_cast<std::uint32_t>(order_.size()); }
  std::vector<std::uint32_t> numbers() && { return std::move(numbers_); }

  // It is good until the lines change.
  ZoneStream stream() && {
    const std::uint32_t first = first_;
    const std::size_t count = order_.size();
    return {first, count, [all = std::move(*this)](std::size_t i, ZoneLine& out) {
              all.describe((*all.lines_)[all.order_[i]], out);
            }};
  }

 private:
  using Rule = ZoneLine::Rule;

  void describe(const typename Lines<Set>::Line& line, ZoneLine& out) const {
    const auto marks = lines_->marks(line);
    out.rule = line.rule;
    out.first = line.rule == Rule::Path ? line.from : line.rule == Rule::Branch ? 0 : marks[0];
    out.second = line.rule == Rule::Path ? line.to : line.rule == Rule::Capture ? marks[1] : 0;
    out.premises.clear();
    out.kills.clear();
    out.owned.clear();
    Set extra = line.owned;
    for (const LineId id : lines_->premises(line)) {
      const Set& needed = (*lines_)[id].owned;
      const Vertex key = line.rule == Rule::Branch ? (needed - line.owned).first() : 0;
      out.premises.push_back({numbers_[id], key});
      extra -= needed;
    }
    for (std::size_t i = 0; line.rule == Rule::Branch && i < marks.size(); i += 2) {
      out.kills.push_back({marks[i], marks[i + 1]});
    }
    for (const Vertex cell : extra) {
      if (line.rule != Rule::And || cell != marks[0]) out.owned.push_back(cell);
    }
  }

  const Lines<Set>* lines_;
  std::vector<std::uint32_t> numbers_;
  std::vector<LineId> order_;
  std::uint32_t first_;
};

// Adds a line of a transcript, whose link the kernel worked out. `ids` has the earlier ones.
template <typename Set>
LineId read_line(Lines<Set>& lines, Player player, const ZoneLine& line, const Link& link,
                 std::span<const LineId> ids) {
  using Rule = ZoneLine::Rule;
  const Set owned = Set::of(link.owned);
  std::vector<LineId> premises;
  for (const auto [number, key] : line.premises) {
    const LineId premise = ids[number];
    const Set needed = lines[premise].owned;
    require(line.rule != Rule::Branch || !needed.within(owned), "a branch has a needless key");
    require(line.rule != Rule::Capture || !(owned.has(line.first) || owned.has(line.second)),
            "a captured cell is owned already");
    premises.push_back(premise);
  }
  std::vector<Vertex> marks;
  if (line.rule == Rule::And) marks = {line.first};
  if (line.rule == Rule::Capture) marks = {line.first, line.second};
  for (const auto [victim, killer] : line.kills) marks.insert(marks.end(), {victim, killer});
  const Set zone = owned | Set::of(link.carrier);
  return lines.add(Lines<Set>::conclusion(player, link.from, link.to, owned, zone), line.rule,
                   premises, marks);
}

// One player's lines in a work file, which the search takes over once the kernel has checked them.
template <typename Set>
class Lesson {
 public:
  Lesson(const Goals& goals, Player player)
      : player_(player), links_(*goals.graphs[index_of(player)], goals.kinds[index_of(player)]) {}

  std::vector<LineId> ids;  // of the lines so far

  void add(std::span<const ZoneLine> batch, Knowledge<Set>& knowledge) {
    for (const ZoneLine& line : batch) links_.add(line);
    links_.finish();
    const Side<Set>& side = knowledge.side(player_);
    for (const ZoneLine& line : batch) {
      const Link link = links_.at(ids.size());
      ids.push_back(read_line(knowledge.lines, player_, line, link, ids));
      const bool whole = link.from == side.source() && link.to == side.target();
      std::uint64_t nodes = whole && line.rule == ZoneLine::Rule::Branch ? 1 : 0;
      for (const auto& premise : line.premises) nodes += work_[premise.line];
      work_.push_back(static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, no_line - 1)));
      if (whole) knowledge.remember(ids.back(), work_.back());
    }
  }

 private:
  Player player_;
  ZoneLinks links_;
  std::vector<std::uint32_t> work_;  // estimated by the size of the derivation
};

}  // namespace winproof::connection

// Between the search's lines and the kernel's, which leave out whatever the premises imply.
#pragma once

#include "search/connection/lines.hpp"

namespace winproof::connection {

// Writes only the lines that are asked for and those they rest on, each close to its premises.
template <typename Set>
class Transcript {
 public:
  Transcript(const Lines<Set>& lines, ZoneLineList& out)
      : lines_(lines), out_(out), numbers_(lines.size(), no_line) {}

  std::uint32_t number(LineId id) {
    if (numbers_[id] != no_line) return numbers_[id];
    for (const LineId premise : lines_.premises(lines_[id])) number(premise);
    describe(lines_[id]);
    return numbers_[id] = out_.push_back(line_);
  }

 private:
  using Rule = ZoneLine::Rule;

  void describe(const typename Lines<Set>::Line& line) {
    const auto marks = lines_.marks(line);
    line_.rule = line.rule;
    line_.first = line.rule == Rule::Path ? line.from : line.rule == Rule::Branch ? 0 : marks[0];
    line_.second = line.rule == Rule::Path ? line.to : line.rule == Rule::Capture ? marks[1] : 0;
    line_.premises.clear();
    line_.kills.clear();
    line_.owned.clear();
    Set extra = line.owned;
    for (const LineId id : lines_.premises(line)) {
      const Set& needed = lines_[id].owned;
      const Vertex key = line.rule == Rule::Branch ? (needed - line.owned).first() : 0;
      line_.premises.push_back({numbers_[id], key});
      extra -= needed;
    }
    for (std::size_t i = 0; line.rule == Rule::Branch && i < marks.size(); i += 2) {
      line_.kills.push_back({marks[i], marks[i + 1]});
    }
    for (const Vertex cell : extra) {
      if (line.rule != Rule::And || cell != marks[0]) line_.owned.push_back(cell);
    }
  }

  const Lines<Set>& lines_;
  ZoneLineList& out_;
  std::vector<std::uint32_t> numbers_;
  ZoneLine line_;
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

}  // namespace winproof::connection

#include "trusted/check/zone_record.hpp"

#include "trusted/check/records.hpp"

namespace winproof {
namespace {

class ZoneReader {
 public:
  ZoneReader(Decoder& in, Graph::Vertex cells) : in_(in), cells_(cells) {}

  void read_line(std::uint32_t number, ZoneLine& line) {
    using Rule = ZoneLine::Rule;
    line.rule = in_.below<Rule>(4, "a zone line has an unknown rule");
    line.first = line.rule != Rule::Branch ? vertex() : 0;
    line.second = line.rule == Rule::Path || line.rule == Rule::Capture ? vertex() : 0;
    const bool branch = line.rule == Rule::Branch;
    const std::size_t fixed = line.rule == Rule::And ? 2 : line.rule == Rule::Capture ? 1 : 0;
    line.premises.resize(branch ? count() : fixed);
    for (ZoneLine::Premise& premise : line.premises) {
      const auto back = in_.below<std::uint32_t>(number, "a zone line cites one before the first");
      premise = {number - 1 - back, branch ? vertex() : 0};
    }
    line.kills.resize(branch ? count() : 0);
    for (ZoneLine::Kill& kill : line.kills) kill = {vertex(), vertex()};
    line.owned.resize(count());
    for (Graph::Vertex& cell : line.owned) cell = vertex();
  }

  ZoneRoot read_root(const Game& game, std::uint32_t lines) {
    ZoneRoot root{in_.bits(game.position_width()),
                  in_.below<std::uint32_t>(lines, "a zone strategy cites a line that it lacks"),
                  std::nullopt};
    if (const Move key = vertex(); key != 0) root.key = key - 1;
    return root;
  }

 private:
  Graph::Vertex vertex() {
    return in_.below<Graph::Vertex>(cells_ + 2, "a zone strategy names a vertex off the board");
  }
  std::size_t count() { return in_.below(cells_ + 2, "a list in a zone line is too long"); }

  Decoder& in_;
  std::uint64_t cells_;
};

}  // namespace

std::uint32_t ZoneLineList::push_back(const ZoneLine& line) {
  const auto size_of = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  starts_.push_back(numbers_.size());
  numbers_.insert(numbers_.end(), {static_cast<std::uint32_t>(line.rule), line.first, line.second,
                                   size_of(line.premises), size_of(line.kills)});
  for (const auto& [premise, key] : line.premises) numbers_.insert(numbers_.end(), {premise, key});
  for (const auto& [victim, killer] : line.kills) numbers_.insert(numbers_.end(), {victim, killer});
  numbers_.insert(numbers_.end(), line.owned.begin(), line.owned.end());
  return size_of(starts_) - 1;
}

void ZoneLineList::read(std::size_t index, ZoneLine& line) const {
  const std::uint32_t* next = numbers_.data() + starts_.at(index);
  line.rule = static_cast<ZoneLine::Rule>(*next++);
  line.first = *next++;
  line.second = *next++;
  line.premises.resize(*next++);
  line.kills.resize(*next++);
  for (ZoneLine::Premise& premise : line.premises) premise = {*next++, *next++};
  for (ZoneLine::Kill& kill : line.kills) kill = {*next++, *next++};
  const std::size_t end = index + 1 < size() ? starts_[index + 1] : numbers_.size();
  line.owned.assign(next, numbers_.data() + end);
}

ZoneLine ZoneLineList::operator[](std::size_t index) const {
  ZoneLine line;
  read(index, line);
  return line;
}

Theorem read_zones(Decoder& in, const Game& game, std::span<const Theorem> earlier,
                   const Budget& budget, ZoneProof* keep) {
  const ZoneGoal goal = read_zone_goal(in, game.rules());
  ZoneChecker checker(game, goal, earlier, budget.threads);
  ZoneReader reader(in, game.rules().graphs[goal.graph]->cells);
  const auto lines = in.below<std::uint32_t>(1ULL << 32U, "a zone strategy has too many lines");
  ZoneLineList kept;
  ZoneLine line;
  for (std::uint32_t number = 0; number < lines; ++number) {
    budget.poll();
    reader.read_line(number, line);
    checker.add(line);
    if (keep != nullptr) kept.push_back(line);
  }
  std::vector<ZoneRoot> roots;
  for (std::uint64_t left = in.number(); left > 0; --left) {
    Limit{"roots of a zone strategy", 1U << 20U}.check(left);
    roots.push_back(reader.read_root(game, lines));
  }
  Theorem theorem = checker.conclude(roots);
  if (keep != nullptr) *keep = {goal, std::move(kept), std::move(roots)};
  return theorem;
}

}  // namespace winproof

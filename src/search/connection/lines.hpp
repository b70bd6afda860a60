// Every link that the search has kept, with its derivation by the kernel's rules. There is one line
// for each conclusion, so that proofs share whatever they can.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "search/connection/board.hpp"
#include "search/connection/spool.hpp"
#include "search/connection/symmetry.hpp"
#include "trusted/check/zone_record.hpp"

namespace winproof::connection {

using LineId = std::uint32_t;
inline constexpr LineId no_line = ~LineId{0};

template <typename Set>
class Lines {
 public:
  using Rule = ZoneLine::Rule;
  using Kill = ZoneLine::Kill;

  struct Line {
    Set owned;
    Set zone;  // the owned cells and the carrier
    std::uint16_t from = 0;
    std::uint16_t to = 0;
    Player player = Player::First;
    Rule rule = Rule::Path;
    std::uint16_t premises = 0;
    std::uint16_t marks =
        0;  // And: where they meet. Capture: the pair. Branch: victims and killers
    std::uint32_t start = 0;  // of the premises and then the marks, in `parts_`
  };

  // Past `most_bytes`, only an index of the lines stays in memory.
  Lines(const Sides<Set>& sides, std::size_t most_bytes)
      : sides_(sides), lines_(most_bytes / 3 * 2), parts_(most_bytes / 3) {}

  std::size_t size() const { return lines_.size(); }
  const Line& operator[](LineId id) const { return lines_[id]; }
  std::span<const LineId> premises(const Line& line) const {
    return parts_.at(line.start, line.premises);
  }
  std::span<const Vertex> marks(const Line& line) const {
    return parts_.at(std::size_t{line.start} + line.premises, line.marks);
  }
  std::size_t bytes() const {
    return lines_.resident_bytes() + parts_.resident_bytes() + slots_.size() * sizeof(Slot) +
           sealed.size() * sizeof(LineId);
  }

  // By line, as far as it goes: its number in the sealed part of a checkpoint, or no_line.
  std::vector<std::uint32_t> sealed;

  LineId path(Player player, Vertex from, Vertex to, const Set& owned) {
    return add(conclusion(player, from, to, owned, owned), Rule::Path, {}, {});
  }

  // The cells that both premises use become owned.
  LineId chain(LineId left, LineId right, Vertex via) {
    const Line& a = lines_[left];
    const Line& b = lines_[right];
    const Set owned = a.owned | b.owned | (a.zone & b.zone) | side(a).only(via);
    const Line line = conclusion(a.player, a.from == via ? a.to : a.from,
                                 b.from == via ? b.to : b.from, owned, owned | a.zone | b.zone);
    return add(line, Rule::And, std::array{left, right}, std::array{via});
  }

  // Each option needs at most one cell that is not in `stones`. Each cell that spoils them all is
  // in `stones` or is a victim.
  LineId branch(std::span<const LineId> options, const Set& stones, std::span<const Kill> kills) {
    Line line = lines_[options[0]];
    Set shared = line.zone;
    line.owned = {};
    for (const LineId id : options) {
      const Line& option = lines_[id];
      if (option.owned.within(stones)) return id;
      line.owned |= option.owned & stones;
      line.zone |= option.zone;
      shared &= option.zone;
    }
    line.owned |= shared & stones;
    std::vector<Vertex> marks;
    for (const auto [victim, killer] : kills) {
      line.zone.add(killer);
      marks.insert(marks.end(), {victim, killer});
    }
    support(line, kills, stones);
    return add(line, Rule::Branch, options, marks);
  }

  // Does without owning a pair that `stones` and the link's own ends capture.
  LineId capture(LineId premise, Set pair, const Set& stones) {
    Line line = lines_[premise];
    if (!line.owned.meets(pair)) return premise;
    line.owned -= pair;
    line.zone |= pair;
    const Vertex a = pair.first();
    const Vertex b = (pair - Set::of(a)).first();
    support(line, std::array{Kill{a, b}, Kill{b, a}}, stones - pair);
    return add(line, Rule::Capture, std::array{premise}, std::array{a, b});
  }

  LineId mirror(LineId id, const Symmetry& symmetry) {
    const Line old = lines_[id];
    const Line line = conclusion(symmetry.to, symmetry.image[old.from], symmetry.image[old.to],
                                 symmetry(old.owned), symmetry(old.zone));
    if (const LineId known = slots_[probe(line)].line; known != no_line) return known;
    std::vector<LineId> moved(premises(old).begin(), premises(old).end());
    for (LineId& premise : moved) premise = mirror(premise, symmetry);
    std::vector<Vertex> moved_marks;
    for (const Vertex mark : marks(old)) moved_marks.push_back(symmetry.image[mark]);
    return add(line, old.rule, moved, moved_marks);
  }

  static Line conclusion(Player player, Vertex from, Vertex to, const Set& owned, const Set& zone) {
    return {owned, zone, static_cast<std::uint16_t>(std::min(from, to)),
            static_cast<std::uint16_t>(std::max(from, to)), player};
  }

  // The caller vouches that the rule gives exactly this conclusion.
  LineId add(Line line, Rule rule, std::span<const LineId> premises,
             std::span<const Vertex> marks) {
    Slot& slot = slots_[probe(line)];
    if (slot.line != no_line) return slot.line;
    Limit{"parts of lines in a search", no_line - (1U << 16U)}.check(parts_.size() + size());
    line.rule = rule;
    line.premises = static_cast<std::uint16_t>(premises.size());
    line.marks = static_cast<std::uint16_t>(marks.size());
    line.start = static_cast<std::uint32_t>(parts_.size());
    parts_.append(premises);
    parts_.append(marks);
    const auto id = static_cast<LineId>(size());
    lines_.append({&line, 1});
    slot = {id, hash(line)};
    if (2 * size() > slots_.size()) grow();
    return id;
  }

  // Forgets all but the lines that `roots` rest on. Returns the new number of each old line.
  std::vector<LineId> keep_only(std::span<const LineId> roots) {
    std::vector<LineId> renamed(size(), no_line);
    for (const LineId root : roots) renamed[root] = 0;
    for (std::size_t id = size(); id-- > 0;) {
      if (renamed[id] == no_line) continue;
      for (const LineId premise : premises(lines_[id])) renamed[premise] = 0;
    }
    LineId kept = 0;
    std::uint32_t end = 0;
    for (std::size_t id = 0; id < size(); ++id) {
      if (renamed[id] == no_line) continue;
      const Line old = lines_[id];
      renamed[id] = kept;
      if (kept < sealed.size()) sealed[kept] = id < sealed.size() ? sealed[id] : no_line;
      (lines_[kept++] = old).start = end;
      for (const LineId premise : premises(old)) parts_[end++] = renamed[premise];
      for (const Vertex mark : marks(old)) parts_[end++] = mark;
    }
    lines_.truncate(kept);
    parts_.truncate(end);
    sealed.resize(std::min<std::size_t>(sealed.size(), kept));
    slots_ = std::vector<Slot>();
    slots_.resize(std::bit_ceil(2 * size() + 2));
    for (LineId id = 0; id < size(); ++id) place({id, hash(lines_[id])});
    return renamed;
  }

 private:
  struct Slot {
    LineId line = no_line;
    std::uint32_t hash = 0;  // spares a look at the line itself, which is seldom in the cache
  };

  const Side<Set>& side(const Line& line) const { return sides_[index_of(line.player)]; }

  // Takes just enough of `stones` to join each killer to every neighbour of its victim.
  void support(Line& line, std::span<const Kill> kills, const Set& stones) const {
    const Side<Set>& graph = side(line);
    const Set ends = graph.only(line.from) | graph.only(line.to);
    for (Set before; before != line.zone;) {
      before = line.zone;
      for (const auto [victim, killer] : kills) {
        const Set itself = Set::of(victim);
        const auto join = [&, start = killer](Vertex neighbour) {
          line.owned |=
              graph.path(start, neighbour, (stones | ends) - itself, line.owned | ends) - ends;
        };
        const Set joined = graph.reach(killer, (line.owned | ends) - itself) | Set::of(killer);
        for (const Vertex cell : (graph.beside[victim] & (line.zone | ends)) - joined) join(cell);
        for (const Vertex end : {graph.source(), graph.target()}) {
          if (graph.beside[end].has(victim)) join(end);
        }
        line.zone |= line.owned;
      }
    }
  }

  static std::uint32_t hash(const Line& line) {
    const Word seed = Word{line.from} << 17U | Word{line.to} << 1U | index_of(line.player);
    return static_cast<std::uint32_t>(line.zone.hash(line.owned.hash(seed * 0x9e3779b97f4a7c15U)));
  }

  // The slot that holds a line with this conclusion, or the empty one where it belongs.
  std::size_t probe(const Line& line) const {
    const std::uint32_t wanted = hash(line);
    for (std::size_t slot = wanted;; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot].line == no_line) return slot;
      if (slots_[slot].hash != wanted) continue;
      const Line& other = lines_[slots_[slot].line];
      if (other.zone == line.zone && other.owned == line.owned && other.from == line.from &&
          other.to == line.to && other.player == line.player) {
        return slot;
      }
    }
  }

  void place(Slot entry) {
    std::size_t slot = entry.hash;
    while (slots_[slot &= slots_.size() - 1].line != no_line) ++slot;
    slots_[slot] = entry;
  }

  void grow() {
    for (const Slot entry : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (entry.line != no_line) place(entry);
    }
  }

  const Sides<Set>& sides_;
  Spool<Line> lines_;
  Spool<std::uint32_t> parts_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

}  // namespace winproof::connection

#include "trusted/kernel/zones/zone.hpp"

#include <bit>
#include <future>

namespace winproof {
namespace {

constexpr Limit zone_cells{"cells in the graph of a zone strategy", 1U << 13U};
constexpr Limit zone_words{"64-bit words in the links of a zone strategy", 1U << 30U};
constexpr std::size_t zone_tests_per_batch = 1U << 16U;

void put(std::span<Word> set, std::size_t v) { set[v / 64] |= Word{1} << (v % 64); }
void drop(std::span<Word> set, std::size_t v) { set[v / 64] &= ~(Word{1} << (v % 64)); }

// Removes and returns the least member.
std::optional<Graph::Vertex> take(std::span<Word> set) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (set[i] == 0) continue;
    const auto bit = static_cast<std::size_t>(std::countr_zero(set[i]));
    set[i] &= set[i] - 1;
    return static_cast<Graph::Vertex>(64 * i + bit);
  }
  return std::nullopt;
}

// A row for each cell and end: those that it reaches with no cell in between.
std::vector<Word> zone_adjacency(const Graph& graph, std::size_t words) {
  zone_cells.check(graph.cells);
  std::vector<std::vector<Graph::Vertex>> next(graph.vertices);
  for (const auto& [u, v] : graph.edges) {
    next.at(u).push_back(v);
    next.at(v).push_back(u);
  }
  std::vector<Word> rows((graph.cells + 2) * words);
  for (Graph::Vertex start = 0; start < graph.cells + 2; ++start) {
    std::vector<bool> seen(graph.vertices);
    for (std::vector<Graph::Vertex> open = next.at(start); !open.empty();) {
      const Graph::Vertex v = open.back();
      open.pop_back();
      if (seen[v]) continue;
      seen[v] = true;
      if (v < graph.cells + 2) put(std::span(rows).subspan(start * words), v);
      if (v >= graph.cells) open.insert(open.end(), next[v].begin(), next[v].end());
    }
  }
  return rows;
}

Bases cite_claiming(const Game& game, const ZoneGoal& goal, std::span<const Theorem> earlier) {
  Bases rests_on{Basis::Zones};
  cite_formula(earlier, game, claiming_game(game, goal), rests_on,
               "a zone strategy needs the theorem that the game is one of claiming cells");
  return rests_on;
}

}  // namespace

struct ZoneLinks::Scratch {
  explicit Scratch(std::size_t n) : through(n), reached(n), open(n), around(n) {}
  std::vector<Word> through, reached, open, around;
};

ZoneLinks::ZoneLinks(const Graph& graph, ZoneGoal::Kind kind, unsigned threads)
    : cells_(graph.cells),
      kind_(kind),
      threads_(std::max(threads, 1U)),
      words_(words_for(std::size_t{cells_} + 2)),
      adjacent_(zone_adjacency(graph, words_)),
      work_(words_) {}

Link ZoneLinks::at(std::size_t line) const {
  require(line < size(), "a zone strategy cites a line that it lacks");
  Link link{ends_[line].first, ends_[line].second, Bits(cells_), Bits(cells_)};
  for (Vertex v = 0; v < cells_; ++v) {
    if (test_bit(zone(line), v)) (test_bit(owned(line), v) ? link.owned : link.carrier).set(v);
  }
  return link;
}

Graph::Vertex ZoneLinks::cell(Vertex vertex) const {
  require(vertex < cells_, "a zone line names a cell that the board lacks");
  return vertex;
}

void ZoneLinks::add(const ZoneLine& line) {
  using Rule = ZoneLine::Rule;
  zone_words.check(sets_.size());
  const bool basic = line.rule == Rule::Path || (line.rule == Rule::Branch && line.kills.empty());
  require(basic || kind_ == ZoneGoal::Kind::Join, "a blocking goal takes only the basic rules");
  owned_.assign(words_, 0);
  for (const Vertex v : line.owned) put(owned_, cell(v));
  zone_ = owned_;
  const Ends ends = line.rule == Rule::Path     ? add_path(line)
                    : line.rule == Rule::And    ? add_and(line)
                    : line.rule == Rule::Branch ? add_branch(line)
                                                : add_capture(line);
  sets_.insert(sets_.end(), owned_.begin(), owned_.end());
  sets_.insert(sets_.end(), zone_.begin(), zone_.end());
  ends_.emplace_back(std::minmax(ends.first, ends.second));
  if (tests_.size() >= zone_tests_per_batch) finish();
}

// Grows the new link until the premise fits it, once Maker has the granted cells too.
void ZoneLinks::fit(std::uint32_t premise, std::initializer_list<Vertex> granted) {
  require(premise < size(), "a zone line cites one that is not earlier");
  std::ranges::copy(owned(premise), work_.begin());
  for (const Vertex v : granted) {
    drop(work_, cell(v));
    put(zone_, v);
  }
  for (std::size_t i = 0; i < words_; ++i) {
    owned_[i] |= work_[i];
    zone_[i] |= zone(premise)[i];
  }
}

// Write link(x, y, O, Z) for: owning the cells O, and moving second in the rest of the zone Z,
// Maker joins x and y. A conclusion's O and Z are the least that fit its premises and its own list.
//
// PATH   O joins x and y  =>  link(x, y, O, O)
ZoneLinks::Ends ZoneLinks::add_path(const ZoneLine& line) {
  require(std::max(line.first, line.second) < cells_ + 2, "a path ends outside the board");
  tests_.push_back({static_cast<std::uint32_t>(size()), std::nullopt});
  return {line.first, line.second};
}

// AND    link(x, u, O1, Z1), link(u, y, O2, Z2), u is an end or in O, Z1 and Z2 meet only within O
//        =>  link(x, y, O, Z)
ZoneLinks::Ends ZoneLinks::add_and(const ZoneLine& line) {
  require(line.premises.size() == 2, "AND takes two premises");
  const auto far_end = [&](std::uint32_t premise) {
    fit(premise, {});
    const auto [from, to] = ends_[premise];
    require(from == line.first || to == line.first, "the premises of AND do not meet");
    return from == line.first ? to : from;
  };
  const std::uint32_t left = line.premises[0].line;
  const std::uint32_t right = line.premises[1].line;
  const Ends ends{far_end(left), far_end(right)};
  if (line.first < cells_) {
    put(owned_, line.first);
    put(zone_, line.first);
  }
  for (std::size_t i = 0; i < words_; ++i) {
    require((zone(left)[i] & zone(right)[i] & ~owned_[i]) == 0, "the carriers of AND overlap");
  }
  return ends;
}

// BRANCH link(x, y, O_i, Z_i) with O_i within O + {key_i}, for each i; and each cell outside O
// either
//        avoids some Z_i + {key_i}, or is dead once Maker has its killer  =>  link(x, y, O, Z)
ZoneLinks::Ends ZoneLinks::add_branch(const ZoneLine& line) {
  require(!line.premises.empty(), "BRANCH takes at least one premise");
  for (const auto& [premise, key] : line.premises) {
    fit(premise, {key});
    require(ends_[premise] == ends_[line.premises[0].line],
            "the premises of BRANCH differ in ends");
  }
  // What is left here would spoil every premise.
  for (std::size_t i = 0; i < words_; ++i) work_[i] = ~owned_[i];
  for (const auto& [premise, key] : line.premises) {
    const bool had_key = test_bit(work_, key);
    for (std::size_t i = 0; i < words_; ++i) work_[i] &= zone(premise)[i];
    if (had_key) put(work_, key);
  }
  for (const ZoneLine::Kill kill : line.kills) {
    add_kill(kill);
    drop(work_, kill.victim);
  }
  require(!take(work_), "a move of Breaker has no answer in BRANCH");
  return ends_[line.premises[0].line];
}

// CAPTURE link(x, y, O1, Z1) with O1 within O + {a, b}; a kills b, and b kills a
//        =>  link(x, y, O, Z)
ZoneLinks::Ends ZoneLinks::add_capture(const ZoneLine& line) {
  require(line.premises.size() == 1, "CAPTURE takes one premise");
  fit(line.premises[0].line, {line.first, line.second});
  add_kill({line.first, line.second});
  add_kill({line.second, line.first});
  return ends_[line.premises[0].line];
}

// The test comes later, and so sees the whole zone of the conclusion.
void ZoneLinks::add_kill(ZoneLine::Kill kill) {
  require(cell(kill.victim) != cell(kill.killer), "a cell cannot be its own killer");
  put(zone_, kill.killer);
  tests_.push_back({static_cast<std::uint32_t>(size()), kill});
}

// Sets `reached` to `start` and all that it joins by way of `through`, which is left as it is.
void ZoneLinks::flood(Vertex start, Scratch& s) const {
  std::ranges::fill(s.reached, 0);
  put(s.reached, start);
  for (std::optional<Vertex> v = start; v; v = take(s.open)) {
    for (std::size_t i = 0; i < words_; ++i) {
      s.open[i] |= neighbours(*v)[i] & s.through[i] & ~s.reached[i];
      s.reached[i] |= neighbours(*v)[i];
    }
  }
}

void ZoneLinks::test_leaf(std::size_t line, Scratch& s) const {
  const bool join = kind_ == ZoneGoal::Kind::Join;
  for (std::size_t i = 0; i < words_; ++i) s.through[i] = join ? owned(line)[i] : ~owned(line)[i];
  flood(ends_[line].first, s);
  require(test_bit(s.reached, ends_[line].second) == join,
          "the owned cells of a leaf do not reach the goal");
}

// With the killer, any two neighbours of the victim that a path could use are joined without it.
void ZoneLinks::test_kill(std::size_t line, ZoneLine::Kill kill, Scratch& s) const {
  std::ranges::copy(owned(line), s.through.begin());
  for (const Vertex v : {ends_[line].first, ends_[line].second, kill.killer}) put(s.through, v);
  for (std::size_t i = 0; i < words_; ++i) {
    s.around[i] = neighbours(kill.victim)[i] & (zone(line)[i] | s.through[i]);
  }
  drop(s.through, kill.victim);
  drop(s.around, kill.victim);
  while (const std::optional<Vertex> neighbour = take(s.around)) {
    flood(*neighbour, s);
    for (std::size_t i = 0; i < words_; ++i) {
      require((s.around[i] & ~s.reached[i]) == 0, "a killer does not make its victim dead");
    }
  }
}

void ZoneLinks::finish() {
  const std::size_t stride = std::min<std::size_t>(threads_, 1 + tests_.size() / 1024);
  const auto run = [&](std::size_t start) {
    Scratch scratch(words_);
    for (std::size_t i = start; i < tests_.size(); i += stride) {
      const auto& [line, kill] = tests_[i];
      require(line < size(), "a zone strategy goes on after a rejected line");
      kill ? test_kill(line, *kill, scratch) : test_leaf(line, scratch);
    }
  };
  std::vector<std::future<void>> shares;
  for (std::size_t i = 1; i < stride; ++i) shares.push_back(std::async(std::launch::async, run, i));
  run(0);
  for (auto& share : shares) share.get();
  tests_.clear();
}

ZoneChecker::ZoneChecker(const Game& game, const ZoneGoal& goal, std::span<const Theorem> earlier,
                         unsigned threads)
    : game_(game),
      goal_(goal),
      rests_on_(cite_claiming(game, goal, earlier)),
      links_(*game.rules().graphs[goal.graph], goal.kind, threads) {}

// ROOT   link(source, target, O, Z); with the key, if it is their turn, the player owns O; the
//        opponent has nothing in Z - O  =>  the player forces a win from the position
void ZoneChecker::check_root(const ZoneRoot& root) const {
  const Graph& graph = *game_.rules().graphs[goal_.graph];
  const Link link = links_.at(root.line);
  require(link.from == graph.source() && link.to == graph.target(),
          "the link of a root is not between the two ends of the board");
  require(root.position.width() == game_.position_width() &&
              game_.holds(game_.rules().valid, root.position),
          "a root of a zone strategy is not a valid position");
  const std::vector<Bits> fields = game_.split(root.position);
  Bits own = fields[goal_.own_field];
  const Bits& other = fields[goal_.other_field];
  if (root.key) {
    require(game_.mover(root.position) == goal_.player, "a root has a key out of turn");
    require(*root.key < graph.cells && !other[*root.key], "the key of a root is not free");
    own.set(*root.key);
  }
  for (std::size_t v = 0; v < graph.cells; ++v) {
    require(!link.owned[v] || own[v], "a root lacks a stone that its link needs");
    require(!link.carrier[v] || !other[v], "the opponent has a stone in the carrier of a root");
  }
}

Theorem ZoneChecker::conclude(std::span<const ZoneRoot> roots) {
  links_.finish();
  const auto positions = std::make_shared<PositionSet>(game_.position_width());
  for (const ZoneRoot& root : roots) {
    check_root(root);
    positions->insert(root.position.words());
  }
  return {game_, Forces{goal_.player, Objective{}, positions}, rests_on_};
}

}  // namespace winproof

// The zone rules on bare graphs. check/zone_record_test.cpp has the step from links to theorems.
#include "trusted/kernel/zones/zone.hpp"

#include <map>
#include <random>

#include "support/catch.hpp"

namespace winproof::zone_test {
namespace {

using Rule = ZoneLine::Rule;
using Kind = ZoneGoal::Kind;
using Vertex = Graph::Vertex;
using Cells = std::vector<Vertex>;

ZoneLine path(Vertex from, Vertex to, Cells owned = {}) {
  return {Rule::Path, from, to, {}, {}, std::move(owned)};
}
ZoneLine chain(std::uint32_t left, std::uint32_t right, Vertex via, Cells owned = {}) {
  return {Rule::And, via, 0, {{left}, {right}}, {}, std::move(owned)};
}
ZoneLine branch(std::vector<ZoneLine::Premise> options, std::vector<ZoneLine::Kill> kills = {}) {
  return {Rule::Branch, 0, 0, std::move(options), std::move(kills)};
}
ZoneLine capture(std::uint32_t premise, Vertex a, Vertex b, Cells owned = {}) {
  return {Rule::Capture, a, b, {{premise}}, {}, std::move(owned)};
}

Link last_link(const Graph& graph, std::vector<ZoneLine> lines, const ZoneLine& last,
               Kind kind = Kind::Join) {
  lines.push_back(last);
  ZoneLinks links(graph, kind);
  for (const ZoneLine& line : lines) links.add(line);
  links.finish();
  return links.at(lines.size() - 1);
}

// Two bridges in a row:  s - {a, b} - u - {c, d} - t
enum Bridges : Vertex { a, b, u, c, d, s, t };
Graph bridges() { return {5, 7, {{s, a}, {s, b}, {a, u}, {b, u}, {u, c}, {u, d}, {c, t}, {d, t}}}; }
std::vector<ZoneLine> both_bridges() {
  return {path(s, u, {a}), path(s, u, {b}), branch({{0, a}, {1, b}}),
          path(u, t, {c}), path(u, t, {d}), branch({{3, c}, {4, d}})};
}
Link on_bridges(const ZoneLine& line) { return last_link(bridges(), both_bridges(), line); }

TEST_CASE("AND adds up two links, and owns the cell where they meet") {
  const Link link = on_bridges(chain(2, 5, u));
  CHECK(link.from == s);
  CHECK(link.to == t);
  CHECK(link.owned.low_word() == 0b00100);
  CHECK(link.carrier.low_word() == 0b11011);
}

TEST_CASE("a forged PATH is rejected") {
  CHECK_NOTHROW(on_bridges(path(s, t, {a, u, d})));
  CHECK_FAILS(on_bridges(path(s, t, {a, d})), "do not reach the goal");
  CHECK_FAILS(on_bridges(path(s, t + 1)), "outside the board");
  CHECK_FAILS(on_bridges(path(s, a, {s})), "a cell that the board lacks");
}

TEST_CASE("fixed vertices join the cells around them") {
  const Graph dots{2, 7, {{2, 0}, {0, 4}, {4, 5}, {5, 1}, {1, 6}, {6, 3}}};
  CHECK_NOTHROW(last_link(dots, {}, path(2, 3, {0, 1})));
  CHECK_FAILS(last_link(dots, {}, path(2, 3, {0})), "do not reach the goal");
}

TEST_CASE("a forged AND is rejected") {
  CHECK_FAILS(on_bridges(chain(2, 5, s)), "do not meet");
  CHECK_FAILS(on_bridges(chain(5, 2, s)), "do not meet");
  CHECK_FAILS(on_bridges(chain(2, 2, u)), "overlap");
  CHECK_FAILS(on_bridges(chain(2, 2, u, {a})), "overlap");
  CHECK_NOTHROW(on_bridges(chain(2, 2, u, {a, b})));
  CHECK_FAILS(on_bridges(chain(2, 6, u)), "not earlier");
  CHECK_FAILS(on_bridges({Rule::And, u, 0, {{2}}}), "two premises");
}

TEST_CASE("a forged BRANCH is rejected") {
  CHECK_FAILS(on_bridges(branch({})), "at least one premise");
  CHECK_FAILS(on_bridges(branch({{0, a}})), "no answer");
  CHECK_FAILS(on_bridges(branch({{0, a}, {0, a}})), "no answer");
  CHECK_FAILS(on_bridges(branch({{2, c}, {2, d}})), "no answer");
  CHECK_FAILS(on_bridges(branch({{0, a}, {3, c}})), "differ in ends");
  CHECK_FAILS(on_bridges(branch({{0, a}, {1, s}})), "a cell that the board lacks");
  CHECK_FAILS(on_bridges(branch({{0, a}, {6, b}})), "not earlier");
  // With the keys swapped, each premise's stone must be owned beforehand.
  CHECK(on_bridges(branch({{0, b}, {1, a}})).owned.low_word() == 0b11);
}

TEST_CASE("a forged killer is rejected") {
  CHECK(on_bridges(branch({{0, a}}, {{a, b}})).carrier.low_word() == 0b11);
  CHECK_FAILS(on_bridges(branch({{0, a}}, {{a, c}})), "does not make its victim dead");
  CHECK_FAILS(on_bridges(branch({{0, a}}, {{a, a}})), "its own killer");
  CHECK_FAILS(on_bridges(branch({{0, a}}, {{a, s}})), "a cell that the board lacks");
  CHECK_FAILS(on_bridges(branch({{0, a}}, {{b, a}})), "no answer");
}

TEST_CASE("a killer is tested in the zone of the conclusion") {
  // Keys p and q each make a bridge to the target, and the bridges share the cell v. Within the
  // first premise alone k kills v; but Breaker wins by taking v, as q does not touch k.
  enum : Vertex { p, q, v, k, m, from, to };
  Graph graph{
      5, 7, {{from, p}, {from, q}, {p, v}, {p, k}, {q, v}, {q, m}, {v, to}, {k, to}, {m, to}}};
  const std::vector<ZoneLine> lines{path(from, to, {p, v}),   path(from, to, {p, k}),
                                    branch({{0, v}, {1, k}}), path(from, to, {q, v}),
                                    path(from, to, {q, m}),   branch({{3, v}, {4, m}})};
  const ZoneLine both = branch({{2, p}, {5, q}}, {{v, k}});
  CHECK_NOTHROW(last_link(graph, lines, branch({{0, v}}, {{v, k}})));
  CHECK_FAILS(last_link(graph, lines, both), "does not make its victim dead");
  graph.edges.emplace_back(q, k);
  CHECK_NOTHROW(last_link(graph, lines, both));
}

TEST_CASE("a forged CAPTURE is rejected") {
  const Link link = on_bridges(capture(0, a, b));
  CHECK(link.owned.low_word() == 0);
  CHECK(link.carrier.low_word() == 0b11);
  CHECK_FAILS(on_bridges(capture(0, a, c)), "does not make its victim dead");
  CHECK_FAILS(on_bridges(capture(0, c, a)), "does not make its victim dead");
  CHECK_FAILS(on_bridges(capture(0, a, a)), "its own killer");
  CHECK_FAILS(on_bridges(capture(0, a, t)), "a cell that the board lacks");
  CHECK_FAILS(on_bridges({Rule::Capture, a, b}), "one premise");
  // An owned victim does not join its own neighbours.
  CHECK_FAILS(on_bridges(capture(0, a, c, {a})), "does not make its victim dead");
}

TEST_CASE("a blocking goal takes cuts and plain branches only") {
  const auto block = [](const ZoneLine& line) {
    return last_link(bridges(), {path(s, t, {u}), path(s, t, {a, b})}, line, Kind::Block);
  };
  CHECK(block(branch({{0, u}, {1, a}})).owned.low_word() == 0b10);
  CHECK_FAILS(block(path(s, t, {a, c})), "do not reach the goal");
  CHECK_FAILS(block(chain(0, 1, s)), "only the basic rules");
  CHECK_FAILS(block(capture(1, a, b)), "only the basic rules");
  CHECK_FAILS(block(branch({{1, a}}, {{a, b}})), "only the basic rules");
}

TEST_CASE("no forged line slips past several threads, or a caught rejection") {
  for (const int forged : {0, 1, 2, 4999}) {
    ZoneLinks links(bridges(), Kind::Join, 3);
    for (int i = 0; i < 5000; ++i) links.add(i == forged ? path(s, t) : path(s, a));
    CHECK_FAILS(links.finish(), "do not reach the goal");
    CHECK_FAILS(links.finish(), "do not reach the goal");
  }
  ZoneLinks links(bridges(), Kind::Join);
  links.add(path(s, u, {a}));
  CHECK_FAILS(links.add(branch({{0, a}}, {{b, a}})), "no answer");
  CHECK_FAILS(links.finish(), "after a rejected line");
  CHECK_FAILS(links.at(1), "a line that it lacks");
}

TEST_CASE("links span many words") {
  Graph line{1000, 1002, {{1000, 0}, {999, 1001}}};
  Cells cells{0};
  for (Vertex cell = 1; cell < 1000; ++cell) {
    line.edges.emplace_back(cell - 1, cell);
    cells.push_back(cell);
  }
  CHECK(last_link(line, {}, path(1000, 1001, cells)).owned[999]);
  cells.erase(cells.begin() + 640);
  CHECK_FAILS(last_link(line, {}, path(1000, 1001, cells)), "do not reach the goal");
}

// What a link means, by minimax on the graph as given.
struct Oracle {
  const Graph& graph;
  Kind kind;
  const Link& link;

  bool reached(Word owned) const {
    const Word open = (kind == Kind::Join ? owned : ~owned) | ~Word{0} << graph.cells;
    Word seen = Word{1} << link.from;
    for (Word before = 0; before != seen;) {
      before = seen;
      const Word passable = (seen & open) | Word{1} << link.from;
      for (const auto& [x, y] : graph.edges) {
        seen |= (passable >> x & 1U) << y | (passable >> y & 1U) << x;
      }
    }
    return ((seen >> link.to & 1U) != 0) == (kind == Kind::Join);
  }

  bool maker_wins(Word owned, Word free, bool to_move) const {
    if (reached(owned)) return true;
    if (!reached(owned | free)) return false;
    for (Word rest = free; rest != 0; rest &= rest - 1) {
      const Word cell = rest & -rest;
      if (maker_wins(to_move ? owned | cell : owned, free ^ cell, !to_move) == to_move) {
        return to_move;
      }
    }
    return !to_move;
  }
};

// Proposes lines that are well formed, and often nearly right.
class Forger {
 public:
  explicit Forger(unsigned seed) : random_(seed) {
    graph.cells = 5 + below(3);
    graph.vertices = graph.cells + 2 + below(2);
    for (Vertex x = 0; x < graph.vertices; ++x) {
      for (Vertex y = 0; y < x; ++y) {
        if (below(100) < (y < graph.cells ? 35U : 5U)) graph.edges.emplace_back(x, y);
      }
    }
  }

  ZoneLine propose(const std::vector<Link>& links) {
    const Vertex rule = links.size() < 40 ? 0 : 1 + below(7);
    if (rule == 0) {
      const bool whole = below(2) == 0;
      return path(whole ? graph.source() : point(), whole ? graph.target() : point(), cells(2));
    }
    const Vertex first = std::max(below(links.size()), below(links.size()));
    if (rule < 3) {
      return chain(first, below(links.size()), below(2) == 0 ? links[first].from : links[first].to);
    }
    if (rule < 5) return capture(first, key(links[first]), below(graph.cells), cells(1));
    ZoneLine line = branch({{first, key(links[first])}});
    for (int tries = 0; tries < 8; ++tries) {
      const Vertex other = below(links.size());
      if (links[other].from != links[first].from || links[other].to != links[first].to) continue;
      line.premises.push_back({other, key(links[other])});
    }
    if (rule == 7) line.kills.push_back({line.premises[0].key, below(graph.cells)});
    if (rule == 7 && below(2) == 0) line.kills.push_back({below(graph.cells), below(graph.cells)});
    return line;
  }

  Graph graph;

 private:
  Vertex below(std::size_t bound) { return static_cast<Vertex>(random_() % bound); }
  Vertex point() { return below(graph.cells + 2); }
  Cells cells(Vertex most) {
    Cells some(below(most + 1));
    for (Vertex& cell : some) cell = below(graph.cells);
    return some;
  }
  Vertex key(const Link& link) {
    Vertex cell = below(graph.cells);
    for (int tries = 0; tries < 8 && !link.owned[cell]; ++tries) cell = below(graph.cells);
    return cell;
  }

  std::mt19937 random_;
};

TEST_CASE("every link that the rules accept on random graphs is true by minimax") {
  std::map<std::pair<Rule, bool>, int> telling;
  for (unsigned seed = 0; seed < 100; ++seed) {
    Forger forger(seed);
    const Kind kind = seed % 5 == 0 ? Kind::Block : Kind::Join;
    ZoneLinks accepted(forger.graph, kind);
    std::vector<Link> links;
    for (int attempt = 0; attempt < 700; ++attempt) {
      const ZoneLine line = forger.propose(links);
      ZoneLinks trial = accepted;
      try {
        trial.add(line);
        trial.finish();
      } catch (const Rejected&) {
        continue;
      }
      const Link link = trial.at(trial.size() - 1);
      const Oracle oracle{forger.graph, kind, link};
      if (!oracle.maker_wins(link.owned.low_word(), link.carrier.low_word(), false)) {
        FAIL("a false link, with seed " << seed);
      }
      // Most random links are trivial. Build on paths, and on those that need their carrier.
      const bool needs_carrier = !oracle.reached(link.owned.low_word());
      if (needs_carrier) ++telling[{line.rule, !line.kills.empty()}];
      if (!needs_carrier && (line.rule != Rule::Path || links.size() >= 40)) continue;
      accepted = std::move(trial);
      links.push_back(link);
    }
  }
  CHECK(telling[{Rule::And, false}] > 20);
  CHECK(telling[{Rule::Branch, false}] > 20);
  CHECK(telling[{Rule::Branch, true}] > 20);
  CHECK(telling[{Rule::Capture, false}] > 20);
}

}  // namespace
}  // namespace winproof::zone_test

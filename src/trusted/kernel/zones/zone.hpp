// Zone strategies: facts about who can join what, which name no position. docs/trust.md argues
// each rule. A line gives a rule and its premises; the kernel builds the least link they all fit.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "trusted/kernel/zones/claiming.hpp"

namespace winproof {

// Owning `owned` and moving second on `carrier`, Maker joins `from` to `to`, even if Breaker has
// every other cell. Under a Block goal, Maker keeps them apart instead.
struct Link {
  Graph::Vertex from = 0;
  Graph::Vertex to = 0;
  Bits owned;
  Bits carrier;
};

struct ZoneLine {
  using Vertex = Graph::Vertex;

  // The numbers are part of the certificate format.
  enum class Rule : std::uint8_t {
    Path,     // `owned` joins `first` to `second`, or under a Block goal parts them
    And,      // two premises meet at `first`, which Maker owns
    Branch,   // whatever Breaker takes, some premise needs only its key, or the cell has a killer
    Capture,  // the one premise may count `first` and `second` as owned: each kills the other
  };
  struct Premise {
    std::uint32_t line = 0;
    Vertex key = 0;  // only for Branch
  };
  struct Kill {
    Vertex victim = 0;
    Vertex killer = 0;
  };

  Rule rule = Rule::Path;
  Vertex first = 0;
  Vertex second = 0;
  std::vector<Premise> premises = {};
  std::vector<Kill> kills = {};    // only for Branch
  std::vector<Vertex> owned = {};  // cells that Maker owns, besides those that the premises need
};

// A position that the link of `line` wins, after the move `key` if there is one.
struct ZoneRoot {
  Position position;
  std::uint32_t line = 0;
  std::optional<Move> key;
};

// The links of a list of lines. They are all true once finish() has returned.
class ZoneLinks {
 public:
  ZoneLinks(const Graph& graph, ZoneGoal::Kind kind, unsigned threads = 1);

  void add(const ZoneLine& line);
  void finish();

  std::size_t size() const { return ends_.size(); }
  Link at(std::size_t line) const;

 private:
  using Vertex = Graph::Vertex;
  using Set = std::span<const Word>;  // of cells and the two ends of the graph
  using Ends = std::pair<Vertex, Vertex>;
  struct Scratch;

  // Walks in the graph are most of the work, so they are put off and shared among threads.
  struct Test {
    std::uint32_t line;
    std::optional<ZoneLine::Kill> kill;  // without one, the line is a leaf
  };

  Set owned(std::size_t line) const { return Set(sets_).subspan(2 * line * words_, words_); }
  Set zone(std::size_t line) const { return Set(sets_).subspan((2 * line + 1) * words_, words_); }
  Set neighbours(std::size_t v) const { return Set(adjacent_).subspan(v * words_, words_); }
  Vertex cell(Vertex vertex) const;

  void fit(std::uint32_t premise, std::initializer_list<Vertex> granted);
  Ends add_path(const ZoneLine& line);
  Ends add_and(const ZoneLine& line);
  Ends add_branch(const ZoneLine& line);
  Ends add_capture(const ZoneLine& line);
  void add_kill(ZoneLine::Kill kill);

  void flood(Vertex start, Scratch& scratch) const;
  void test_leaf(std::size_t line, Scratch& scratch) const;
  void test_kill(std::size_t line, ZoneLine::Kill kill, Scratch& scratch) const;

  Vertex cells_;
  ZoneGoal::Kind kind_;
  unsigned threads_;
  std::size_t words_;
  std::vector<Word> adjacent_;  // directly, or through vertices that are always owned
  std::vector<Ends> ends_;
  std::vector<Word> sets_;
  std::vector<Test> tests_;
  std::vector<Word> owned_, zone_, work_;  // of the line being added
};

class ZoneChecker {
 public:
  // Among `earlier` must be claiming_game(game, goal).
  ZoneChecker(const Game& game, const ZoneGoal& goal, std::span<const Theorem> earlier,
              unsigned threads = 1);

  void add(const ZoneLine& line) { links_.add(line); }

  // Concludes that the goal's player wins from every root.
  Theorem conclude(std::span<const ZoneRoot> roots);

 private:
  void check_root(const ZoneRoot& root) const;

  const Game& game_;
  ZoneGoal goal_;
  Bases rests_on_;
  ZoneLinks links_;
};

}  // namespace winproof

// The engine is the oracle: it picks each reply, and its link says which cells still matter.
// Every line is used again wherever it fits, which is what keeps the strategy small.
#include "search/connection/basic.hpp"

#include "search/connection/facts.hpp"
#include "search/connection/mustplay.hpp"
#include "search/connection/transcript.hpp"

namespace winproof::connection {
namespace {

template <typename Set>
class BasicProver {
 public:
  BasicProver(const Goals& goals, Engine& oracle, Player winner)
      : sides_{Side<Set>(*goals.graphs[0], goals.kinds[0]),
               Side<Set>(*goals.graphs[1], goals.kinds[1])},
        side_(sides_[index_of(winner)]),
        oracle_(oracle),
        winner_(winner),
        lines_(sides_, std::numeric_limits<std::size_t>::max()),
        facts_(side_) {}

  // Plays the first winning move in reading order: a sweep from one corner shares the most lines.
  void write(const Problem& problem, Answer& answer, ZoneLineList& out) {
    Zone root{Set::of(problem.stones[index_of(winner_)]),
              side_.all - Set::of(problem.stones[index_of(opponent(winner_))])};
    for (const Vertex key : answer.key ? root.free() : Set{}) {
      if (!ask({root.owned | Set::of(key), root.cells})) continue;
      answer.key = key;
      root.owned.add(key);
      break;
    }
    const LineId line = prove(ask(root).value());
    Transcript<Set> transcript(lines_);
    transcript.number(line);
    out = list_of(std::move(transcript).stream());
  }

 private:
  using Fact = typename Facts<Set>::Fact;
  struct Zone {
    Set owned;
    Set cells;
    Set free() const { return cells - owned; }
  };

  // The winner wins moving second.
  LineId prove(const Zone& zone) {
    const Set free = zone.free();
    if (side_.joins ? side_.connects(zone.owned) : !side_.connects(side_.all - zone.owned)) {
      return leaf(zone.owned);
    }
    std::vector<LineId> threats;
    std::vector<Set> carriers;
    Set unanswered = free;
    for (std::size_t seen = 0;;) {
      LineId known = no_line;
      facts_.now().match(zone.owned, free, std::exchange(seen, facts_.size()),
                         [&](const Fact& fact) {
                           if (!fact.owned.meets(free)) known = fact.line;
                           threats.push_back(fact.line);
                           carriers.push_back(fact.zone & free);
                           unanswered &= fact.zone;
                         });
      if (known != no_line) return known;
      if (unanswered.empty()) break;
      prove(best_move({zone.owned, zone.cells - Set::of(unanswered.first())}));
    }
    std::vector<LineId> options;
    for (const std::size_t i : cover<Set>(carriers, free)) options.push_back(threats[i]);
    return remember(lines_.branch(options, zone.owned, {}));
  }

  LineId leaf(const Set& stones) {
    Set needed = side_.joins ? side_.path(side_.source(), side_.target(), stones) : stones;
    for (const Vertex stone : side_.joins ? Set{} : stones) {
      if (!side_.connects((side_.all - needed) | Set::of(stone))) needed.remove(stone);
    }
    return remember(lines_.path(winner_, side_.source(), side_.target(), needed));
  }

  LineId remember(LineId id) {
    if (id == facts_.size()) facts_.add({lines_[id].owned, lines_[id].zone, id, 0, nullptr});
    return id;
  }

  // Of the winning moves, the one that leaves the shortest path, and then the fewest cells.
  Zone best_move(const Zone& zone) {
    std::optional<Zone> best;
    for (const Vertex key : zone.free()) {
      const auto next = ask({zone.owned | Set::of(key), zone.cells});
      if (next && (!best || cost(*next) < cost(*best))) best = next;
    }
    return best.value();
  }

  int cost(const Zone& zone) const {
    if (!side_.joins) return zone.free().size();
    const Set path = side_.path(side_.source(), side_.target(), zone.cells, zone.owned);
    return zone.free().size() + 5 * (path - zone.owned).size();
  }

  // The part of the zone that the winner needs when moving second, if that is a win.
  std::optional<Zone> ask(const Zone& zone) {
    Problem problem{{}, opponent(winner_)};
    problem.stones[index_of(winner_)] = Bits(side_.cells, zone.owned.words);
    problem.stones[index_of(opponent(winner_))] = Bits(side_.cells, (side_.all - zone.cells).words);
    const Answer answer = oracle_.solve_one(problem);
    if (answer.winner != winner_) return std::nullopt;
    return Zone{Set::of(answer.owned), Set::of(answer.zone)};
  }

  Sides<Set> sides_;
  const Side<Set>& side_;
  Engine& oracle_;
  Player winner_;
  Lines<Set> lines_;
  Facts<Set> facts_;
};

}  // namespace

Answer solve_basic(const Goals& goals, const Problem& problem, const Budget& budget,
                   ZoneLineList& out) {
  const std::unique_ptr<Engine> oracle = make_engine(goals, budget);
  Answer answer = oracle->solve_one(problem);
  if (goals.graphs[0]->cells <= CellSet<1>::capacity) {
    BasicProver<CellSet<1>>(goals, *oracle, answer.winner).write(problem, answer, out);
  } else {
    BasicProver<CellSet<16>>(goals, *oracle, answer.winner).write(problem, answer, out);
  }
  return answer;
}

}  // namespace winproof::connection

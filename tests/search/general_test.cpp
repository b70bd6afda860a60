// The general solver and GDL together, against backward induction on random games.
#include <fmt/format.h>

#include <algorithm>

#include "search/general/solver.hpp"
#include "search/minimax.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random.hpp"
#include "trusted/games/gdl/gdl_program.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing::general_solver {
namespace {

using Result = Objective::Result;

// Moves lead to lower numbers, and play starts at the last spot.
struct Spot {
  std::size_t mover = 0;
  std::vector<std::size_t> targets;
  std::array<std::uint64_t, 2> goals = {};  // at an ending, or else the most that each can force
  int advantage = 0;                        // 1 if the first role wins, -1 if the second does
};

std::vector<Spot> random_spots(Random& random) {
  std::vector<Spot> spots(4 + random.below(90));
  const std::size_t step = random.one_in(2) ? 50 : 7;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    Spot& spot = spots[i];
    spot.mover = random.below(2);
    if (i < 3 || (i + 1 < spots.size() && random.one_in(5))) {
      for (std::uint64_t& goal : spot.goals) goal = step * random.below(100 / step + 1);
      spot.advantage =
          (spot.goals[0] > spot.goals[1] ? 1 : 0) - (spot.goals[0] < spot.goals[1] ? 1 : 0);
      continue;
    }
    const std::size_t reach = random.one_in(10) ? i : std::min<std::size_t>(i, 6);
    for (std::size_t target = i - reach; target < i; ++target) {
      if (target + 1 == i || !random.one_in(4)) spot.targets.push_back(target);
    }
    const std::size_t own = spot.mover;
    spot.goals = spots[i - 1].goals;
    spot.advantage = spots[i - 1].advantage;
    for (const std::size_t target : spot.targets) {
      const Spot& next = spots[target];
      spot.goals[own] = std::max(spot.goals[own], next.goals[own]);
      spot.goals[1 - own] = std::min(spot.goals[1 - own], next.goals[1 - own]);
      spot.advantage = own == 0 ? std::max(spot.advantage, next.advantage)
                                : std::min(spot.advantage, next.advantage);
    }
  }
  return spots;
}

std::unique_ptr<Ruleset> from_gdl(const std::string& text) {
  return load_ruleset({"gdl", "", text, {}, "test.kif"});
}

// Needs the facts (init (at S)), (arc ROLE S T), (end S) and (pay S ROLE VALUE).
const std::string walking_rules = R"(
  (role r0) (role r1)
  (<= (legal ?r (go ?t)) (true (at ?s)) (arc ?r ?s ?t))
  (<= (moving ?r) (true (at ?s)) (arc ?r ?s ?t))
  (<= (legal ?r noop) (role ?r) (not (moving ?r)))
  (<= (next (at ?t)) (does ?r (go ?t)))
  (<= terminal (true (at ?s)) (end ?s))
  (<= (goal ?r ?v) (true (at ?s)) (pay ?s ?r ?v)))";

std::string as_gdl(const std::vector<Spot>& spots) {
  std::string text = fmt::format("{} (init (at {}))", walking_rules, spots.size() - 1);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const Spot& spot = spots[i];
    for (const std::size_t target : spot.targets)
      text += fmt::format("(arc r{} {} {})", spot.mover, i, target);
    if (!spot.targets.empty()) continue;
    text +=
        fmt::format("(end {0}) (pay {0} r0 {1}) (pay {0} r1 {2})", i, spot.goals[0], spot.goals[1]);
  }
  return text;
}

Finding check_graphs(const Ruleset& ruleset, const std::vector<StrategyGraph>& graphs) {
  CertificateWriter writer(ruleset);
  for (const StrategyGraph& graph : graphs) writer.strategy(graph);
  return check_bytes(writer.claim_outcome(ruleset.game().rules().start), no_budget()).finding;
}

// The first role's strategy that follows these moves from the start.
StrategyGraph follow(const Ruleset& ruleset, const std::vector<std::string>& line,
                     const Objective& objective) {
  const Game& game = ruleset.game();
  std::vector<std::pair<Position, Move>> steps;
  Position position = game.rules().start;
  for (const std::string& name : line) {
    Move move = 0;
    while (ruleset.move_name(position, move) != name) ++move;
    steps.emplace_back(position, move);
    position = game.play(position, move);
  }
  StrategyGraph graph(game, Player::First, objective);
  for (std::size_t i = steps.size(); i-- > 0;) graph.add(steps[i].first.words(), steps[i].second);
  return graph;
}

}  // namespace

TEST_CASE("certified goals, outcomes and winning moves are those of backward induction") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const std::vector<Spot> spots = random_spots(random);
    const Spot& root = spots.back();
    CAPTURE(as_gdl(spots));
    const auto ruleset = from_gdl(as_gdl(spots));
    const Position& start = ruleset->game().rules().start;
    GeneralSolver solver(*ruleset, no_budget());
    CHECK(solver.survey(start));
    CertificateWriter writer(*ruleset);
    solver.certify(start, true, writer);
    const Checked checked = check_bytes(writer.claim_moves(start), no_budget());
    const Finding& finding = checked.finding;

    const int sign = root.mover == 0 ? 1 : -1;
    const std::array outcomes{Outcome::Loss, Outcome::Draw, Outcome::Win};
    CHECK(finding.outcome() == outcomes.at(static_cast<std::size_t>(1 + sign * root.advantage)));
    CHECK(finding.solved()->scores == std::array<Word, 2>{root.goals[0], root.goals[1]});
    std::vector<std::string> winning;
    for (const std::size_t target : root.targets) {
      if (spots[target].advantage == sign) winning.push_back(fmt::format("(go {})", target));
    }
    std::ranges::sort(winning);
    CHECK(winning_move_names(*ruleset, *finding.solved()) == winning);
  }
}

TEST_CASE("a table that is far too small gives minimax's answers, and strategies that check") {
  Random random(2);
  Budget budget;
  budget.memory_bytes = 48U << 10U;
  for (const char* name : {"mnk:3,3,3", "mnk:4,3,3", "hex:3", "square:3"}) {
    CAPTURE(name);
    const auto ruleset = named_game(name);
    const Game& game = ruleset->game();
    GeneralSolver solver(*ruleset, budget);
    Minimax oracle(*ruleset, no_budget());
    std::vector<Position> line{game.rules().start};
    while (!game.legal_moves(line.back()).empty()) {
      const std::vector<Move> moves = game.legal_moves(line.back());
      line.push_back(game.play(line.back(), random.pick(moves)));
    }
    for (const Position& position : line) {
      const std::optional<Player> winner = oracle.winner(position);
      CHECK(solver.winner(position) == winner);
      const std::optional<Move> best = solver.best_move(position);
      CHECK(best.has_value() == oracle.best_move(position).has_value());
      if (best) CHECK(oracle.winner(game.play(position, *best)) == winner);
    }
    CertificateWriter writer(*ruleset);
    solver.certify(line, writer);
    CHECK(check_bytes(writer.claim_outcome(random.pick(line)), no_budget()).theorems.size() <= 4);
  }
}

TEST_CASE("no strategy passes through a fault of the GDL rules") {
  const std::string path =
      walking_rules + "(init (at a)) (arc r0 a b) (arc r0 b c) (end c) (end d) (pay c r0 100)";
  const auto check_path = [&](const std::string& more) {
    const auto ruleset = from_gdl(path + more);
    return check_graphs(*ruleset, {follow(*ruleset, {"(go b)", "(go c)"}, {Result::Win})});
  };
  CHECK(check_path("(pay c r1 0)").outcome() == Outcome::Win);
  CHECK_FAILS(check_path("(arc r0 a d) (pay d r1 0)"), "a move leaves the strategy");
  CHECK_FAILS(check_path("(pay c r1 0) (pay c r1 1)"), "a move leaves the strategy");
  CHECK_FAILS(check_path("(pay c r1 0) (arc r0 b d) (arc r1 b c) (arc r1 b d)"),
              "invalid position");
}

TEST_CASE("the checker gives goals only where the theorems fix them") {
  const auto ruleset =
      from_gdl(walking_rules + R"((init (at a)) (arc r0 a b) (arc r0 a c) (end b) (end c)
      (pay b r0 60) (pay b r1 10) (pay c r0 90) (pay c r1 0))");
  const auto check_move = [&](const std::string& move, const Objective& objective) {
    return check_graphs(*ruleset, {follow(*ruleset, {move}, objective)});
  };
  CHECK(check_move("(go c)", {Result::Win, 90, 0}).solved()->scores == std::array<Word, 2>{90, 0});
  CHECK_FALSE(check_move("(go b)", {Result::Win, 60, 10}).solved()->scores);
  CHECK_FALSE(check_move("(go c)", {Result::Win, 60, 0}).solved()->scores);
  CHECK_FALSE(check_move("(go c)", {Result::Win, 90, 10}).solved()->scores);
  CHECK_FAILS(check_move("(go b)", {Result::Win, 90, 10}), "a move leaves the strategy");
  CHECK_FAILS(check_move("(go b)", {Result::Win, 60, 0}), "a move leaves the strategy");
}

TEST_CASE("components are the classes of mutual reachability, with the reached ones first") {
  Random random(3);
  constexpr std::size_t size = 9;
  for (int round = 0; round < 200; ++round) {
    std::vector<std::vector<gdl::Id>> edges(size);
    std::array<unsigned, size> reached{};
    for (std::uint32_t count = random.below(20); count > 0; --count)
      random.pick(edges).push_back(random.below(size));
    for (std::size_t i = 0; i < size * size; ++i) {
      reached[i % size] |= 1U << (i % size);
      for (const gdl::Id target : edges[i % size]) reached[i % size] |= reached[target];
    }
    unsigned listed = 0;
    for (const std::vector<gdl::Id>& component : gdl::components(edges)) {
      unsigned members = 0;
      for (const gdl::Id member : component) members |= 1U << member;
      for (const gdl::Id member : component) CHECK((reached[member] & ~listed) == members);
      listed |= members;
    }
    CHECK(listed == (1U << size) - 1);
  }
}

}  // namespace winproof::testing::general_solver

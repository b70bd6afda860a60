// The model of a game, and the side conditions that only a caller of the kernel can break. Those
// that a certificate can break are in tests/check.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random.hpp"
#include "trusted/kernel/zones/claiming.hpp"

namespace winproof::testing {
namespace {

// Take one or two counters; whoever takes the last wins.
GameRules counters() {
  return rules_from_text(
      "(position (n (_ BitVec 3)) (b Bool)) (moves m 2) (start 4 true) (valid (< n 6))"
      "(first-to-move b) (over (= n 0)) (legal (< m n))"
      "(next (bvsub n 1 ((_ zero_extend 2) m)) (not b))"
      "(first-wins (not b)) (second-wins b) (rank n)");
}

Position counters_at(Word n, Player mover) {
  return Bits::of(4, n + (mover == Player::First ? 8 : 0));
}

template <typename Change>
Game changed_counters(Change change) {
  GameRules rules = counters();
  change(rules);
  return Game(rules);
}

StrategyGraph graph_of(const Game& game, Player player, Objective objective,
                       const std::vector<std::pair<Position, Move>>& nodes) {
  StrategyGraph graph(game, player, objective);
  for (const auto& [position, move] : nodes) graph.add(position.words(), move);
  return graph;
}

Theorem strategy(const Game& game, Player player, Objective objective,
                 const std::vector<std::pair<Position, Move>>& nodes,
                 std::span<const Theorem> earlier = {}) {
  return StrategyRule(game).prove(graph_of(game, player, objective, nodes), earlier);
}

void compare_machine(const Game& game, std::size_t count) {
  const GameRules& rules = game.rules();
  const Machine machine(game);
  Random random(count);
  std::vector<Position> positions;
  std::vector<Word> rows;
  std::vector<Word> plays;
  while (positions.size() < count) {
    const auto words = positions.emplace_back(random.bits(game.position_width())).words();
    rows.insert(rows.end(), words.begin(), words.end());
    plays.insert(plays.end(), words.begin(), words.end());
    plays.push_back(positions.size() % game.move_count());
  }
  const std::vector<Status> statuses = machine.status(rows);
  const std::vector<Word> legal = machine.legal(rows);
  const std::vector<Word> next = machine.next(plays);
  for (std::size_t i = 0; i < count; ++i) {
    const Position& p = positions[i];
    const auto move = static_cast<Move>((i + 1) % game.move_count());
    REQUIRE(statuses[i].valid == game.holds(rules.valid, p));
    REQUIRE(statuses[i].over == game.holds(rules.over, p));
    REQUIRE(statuses[i].mover == game.mover(p));
    for (const std::size_t side : {0U, 1U}) {
      REQUIRE(statuses[i].won[side] == game.holds(rules.won[side], p));
      if (rules.score[side]) {
        REQUIRE(statuses[i].score[side] == game.value(rules.score[side], p).low_word());
      }
    }
    REQUIRE(test_bit(std::span(legal).subspan(i * machine.move_words()), move) ==
            game.holds(rules.legal, p, move));
    const std::size_t words = machine.position_words();
    REQUIRE(Bits(p.width(), std::span(next).subspan(i * words, words)) == game.play(p, move));
  }
}

constexpr Player first = Player::First;
constexpr Player second = Player::Second;

}  // namespace

TEST_CASE("the machine gives the same answers as evaluating each rule") {
  compare_machine(named_game("bridgit:3")->game(), 600);
  compare_machine(named_game("hex:9x8")->game(), 70);
  compare_machine(changed_counters([](GameRules& r) {
                    r.score = {r.fields[0], ~r.fields[0]};
                  }),
                  65);
  compare_machine(changed_counters([](GameRules& r) { r.legal = r.fields[1]; }), 20);
}

TEST_CASE("ill-formed rules are rejected") {
  using R = GameRules&;
  CHECK_FAILS(changed_counters([](R r) { r.fields[1] = r.fields[0]; }), "distinct variables");
  CHECK_FAILS(changed_counters([](R r) { r.fields[1] = ~r.fields[1]; }), "distinct variables");
  CHECK_FAILS(changed_counters([](R r) { r.fields[1] = {}; }), "distinct variables");
  CHECK_FAILS(changed_counters([](R r) { r.move = r.fields[1]; }), "distinct variables");
  CHECK_FAILS(changed_counters([](R r) { r.start = Bits(5); }), "start does not fit");
  CHECK_FAILS(Game(GameRules{}), "start does not fit");
  CHECK_FAILS(changed_counters([](R r) { r.over = {}; }), "missing or has the wrong sort");
  CHECK_FAILS(changed_counters([](R r) { r.over = r.fields[0]; }), "wrong sort");
  CHECK_FAILS(changed_counters([](R r) { r.some_move = {}; }), "missing");
  CHECK_FAILS(changed_counters([](R r) { r.over = r.move; }), "variable it cannot see");
  CHECK_FAILS(changed_counters([](R r) { r.rank = r.move; }), "variable it cannot see");
  CHECK_FAILS(changed_counters([](R r) { r.legal = r.terms->witness(0, 1); }), "cannot see");
  CHECK_FAILS(changed_counters([](R r) {
                r.over = r.terms->make({Op::Win, 1, r.fields});
              }),
              "mentions Win");
  CHECK_FAILS(changed_counters([](R r) { r.next.pop_back(); }), "every field");
  CHECK_FAILS(changed_counters([](R r) { r.score[1] = r.fields[0]; }), "score is missing");
  CHECK_FAILS(changed_counters([](R r) { r.score.fill(r.terms->number(17, 0)); }), "too wide");
  CHECK_FAILS(changed_counters([](R r) { r.score_range.emplace(); }), "but no score");
  CHECK_FAILS(changed_counters([](R r) {
                r.score.fill(r.fields[0]);
                r.score_range.emplace().fill({2, 1});
              }),
              "range of scores is empty");
  CHECK_FAILS(changed_counters([](R r) { r.move_count = 0; }), "cannot be counted");
  CHECK_FAILS(changed_counters([](R r) { r.move_count = 3; }), "does not fit");
  CHECK_FAILS(changed_counters([](R r) {
                r.rank = {};
                r.move = r.terms->variable("m", 33);
                r.legal = r.over;
                r.next = r.fields;
              }),
              "cannot be counted");
  CHECK_FAILS(changed_counters([](R r) { r.move_count.reset(); }).move_count(), "moves to enum");
  CHECK_FAILS(Game(counters()).split(Bits(5)), "wrong width");
}

TEST_CASE("a move that cannot be enumerated is not legal for the solver either") {
  const Game game = changed_counters([](GameRules& r) { r.move_count = 1; });
  CHECK(game.legal_moves(game.rules().start) == std::vector<Move>{0});
  CHECK(!game.holds(game.rules().legal, game.rules().start, 1));
}

TEST_CASE("Win is unfolded only in a game that is well formed") {
  using R = GameRules&;
  const auto finiteness = [](const Game& game) { prove(game, {well_formed(game), {}, {}}); };
  const char* unproved = "does not end with the empty clause";
  CHECK_NOTHROW(finiteness(Game(counters())));
  SECTION("a move leaves the valid positions") {
    CHECK_FAILS(finiteness(changed_counters([](R r) { r.valid = r.valid & ~r.over; })), unproved);
  }
  SECTION("a position is stuck") {
    CHECK_FAILS(finiteness(changed_counters([](R r) { r.over = r.over & r.fields[1]; })), unproved);
  }
  SECTION("a move keeps the rank") {
    CHECK_FAILS(finiteness(changed_counters([](R r) { r.next[0] = r.fields[0]; })), unproved);
  }
  SECTION("both players win") {
    CHECK_FAILS(finiteness(changed_counters([](R r) { r.won[0] = r.won[1]; })), unproved);
  }
  CHECK_FAILS(finiteness(changed_counters([](R r) { r.rank = {}; })), "needs rules with a rank");
}

TEST_CASE("a theorem serves only its own game") {
  GameRules rules = counters();
  const Game game(rules);
  std::swap(rules.won[0], rules.won[1]);
  const Game misere(rules);
  const std::vector earlier{prove(game, {{{}, game.terms().boolean(true)}, {}, {}}),
                            strategy(game, first, {}, {{counters_at(0, second), 0}})};
  const Lemma use{*earlier[0].as<Formula>(), {}, {{Step::Kind::Use, 0, {}}}};
  CHECK_NOTHROW(prove(game, use, earlier));
  CHECK_FAILS(prove(misere, use, earlier), "about another game");
  CHECK_FAILS(strategy(misere, first, {}, {{counters_at(1, first), 0}}, earlier), "another game");
  CHECK_FAILS(prove(Game(counters()), use, earlier), "statement is about another game");
  CHECK_FAILS(Calculus::ground(earlier[0]), "does not say that a player wins");
  CHECK_FAILS(Calculus::ground(earlier[1]), "wrong kind of theorem");
}

TEST_CASE("a strategy must fit its game") {
  const Game game(counters());
  StrategyGraph graph = graph_of(game, first, {}, {{counters_at(1, first), 0}});
  const Theorem theorem = StrategyRule(game).prove(graph, {});
  graph.positions->insert(counters_at(3, first).words());
  CHECK(theorem.as<Forces>()->positions->size() == 1);
  CHECK_FAILS(StrategyRule(game).prove(graph, {}), "does not fit the game");
  const StrategyGraph foreign(named_game("hex:2")->game(), first, {});
  CHECK_FAILS(StrategyRule(game).prove(foreign, {}), "does not fit the game");
}

TEST_CASE("a strategy cannot profit from an ill-formed game") {
  using R = GameRules&;
  const Game stuck = changed_counters([](R r) { r.over = r.terms->boolean(false); });
  CHECK_FAILS(strategy(stuck, first, {}, {{counters_at(0, second), 0}}), "stuck position");
  CHECK_FAILS(strategy(stuck, first, {}, {{counters_at(0, first), 0}}), "move is illegal");

  const Game wide = changed_counters([](R r) {
    r.legal = r.terms->boolean(true);
    r.next = r.fields;
    r.move = r.terms->variable("wide", 7);
    r.move_count = 64;
    r.rank = {};
  });
  const Position one = counters_at(1, first);
  CHECK_FAILS(strategy(wide, first, {}, {{one, 64}, {counters_at(2, first), 0}}),
              "move is illegal");

  const Game looping = changed_counters([](R r) { r.next = r.fields; });
  CHECK_FAILS(strategy(looping, first, {}, {{counters_at(1, first), 0}}), "leaves the strategy");
  const Game cycling = changed_counters([](R r) { r.next[0] = r.fields[0]; });
  CHECK_FAILS(
      strategy(cycling, first, {}, {{counters_at(1, first), 0}, {counters_at(1, second), 0}}),
      "leaves the strategy");

  const Game shared = changed_counters([](R r) { r.won[1] = r.won[0]; });
  CHECK_FAILS(strategy(shared, first, {}, {{counters_at(0, second), 0}}), "bad ending");
  CHECK_FAILS(strategy(shared, first, {Objective::Result::Any}, {{counters_at(1, first), 0}}),
              "leaves the strategy");

  const Game leaking = changed_counters([](R r) { r.valid = ~r.over; });
  CHECK_FAILS(strategy(leaking, first, {}, {{counters_at(1, first), 0}}), "leaves the strategy");
}

TEST_CASE("a strategy gets no more than its endings give") {
  using Result = Objective::Result;
  const Game game = changed_counters([](GameRules& r) {
    r.won.fill(r.terms->boolean(false));
    r.score = {r.terms->number(7, 50), r.terms->number(7, 30)};
  });
  const std::vector<std::pair<Position, Move>> nodes{{counters_at(1, first), 0}};
  const std::vector drawn{strategy(game, first, {Result::NotLose, 50, 30}, nodes)};
  CHECK_FAILS(strategy(game, first, {Result::Win}, nodes), "leaves the strategy");
  CHECK_FAILS(strategy(game, first, {Result::Any, 51}, nodes), "leaves the strategy");
  CHECK_FAILS(strategy(game, first, {Result::Any, 0, 29}, nodes), "leaves the strategy");

  const std::vector<std::pair<Position, Move>> before{{counters_at(2, second), 0}};
  CHECK_NOTHROW(strategy(game, first, {Result::Any, 50}, before, drawn));
  CHECK_FAILS(strategy(game, second, {Result::Any}, before, drawn), "leaves the strategy");
  CHECK_FAILS(strategy(game, second, {Result::Win}, before, drawn), "leaves the strategy");
}

TEST_CASE("threads share a strategy without skipping a node") {
  const Game game(rules_from_text(
      "(position (n (_ BitVec 13))) (moves m 1) (start 0) (first-to-move true) (over true)"
      "(legal true) (next n) (first-wins (< n 5000)) (second-wins false)"));
  for (const Word bad : {0U, 1023U, 1024U, 2500U, 4999U}) {
    StrategyGraph graph(game, first, {});
    for (Word n = 0; n < 5000; ++n) graph.add(std::vector{n == bad ? 5000 : n});
    CHECK_FAILS(StrategyRule(game).prove(graph, {}, 3), "bad ending");
  }
}

TEST_CASE("regions need their theorems") {
  const Game game(counters());
  const Position ending = counters_at(0, second);
  RegionStrategy regions{first, 1, {{Bits::of(4, 15), ending, 0, {}}}};
  std::vector earlier{prove(game, {well_formed(game), {}, {}})};
  CHECK_FAILS(RegionRule::prove(game, regions, ending, earlier), "not proved closed");
  earlier.push_back(prove(game, {batch_closed(game, regions, 0), {}, {}}));
  CHECK_NOTHROW(RegionRule::prove(game, regions, ending, earlier));
  regions.regions.push_back({Bits(4), Bits(4), 0, {}});
  CHECK_FAILS(RegionRule::prove(game, regions, ending, earlier), "not proved closed");
  regions.batch_size = 0;
  CHECK_FAILS(RegionRule::prove(game, regions, ending, earlier), "is empty");
}

TEST_CASE("only a game of single claims in turn, with no deadline, takes zone strategies") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const auto claims = [&](auto change, ZoneGoal goal = {}) {
    GameRules rules = hex->game().rules();
    change(rules);
    const Game game(rules);
    prove(game, {claiming_game(game, goal), {}, {}});
  };
  using R = GameRules&;
  const auto as_it_is = [](R) {};
  const char* unproved = "does not end with the empty clause";
  CHECK_NOTHROW(claims(as_it_is));
  CHECK_FAILS(claims([](R r) { r.over = r.over | r.won[0]; }), unproved);
  CHECK_FAILS(claims([](R r) { r.next[2] = r.fields[2]; }), unproved);
  CHECK_FAILS(claims([](R r) { r.next[0] = r.fields[0]; }), unproved);
  CHECK_FAILS(claims([](R r) { r.next[1] = ~r.next[0]; }), unproved);
  CHECK_FAILS(claims([](R r) { r.move_count = 3; }), unproved);
  CHECK_FAILS(claims([](R r) { r.won[1] = r.won[0]; }), unproved);
  CHECK_FAILS(claims([](R r) { r.won[0] = r.won[0] & r.fields[2]; }), unproved);
  CHECK_FAILS(claims([](R r) { r.valid = r.terms->boolean(true); }), unproved);
  CHECK_FAILS(claims([](R r) { r.valid = r.valid & r.fields[2]; }), unproved);
  // Without the lemma that both cannot connect.
  CHECK_FAILS(claims(as_it_is, {second, ZoneGoal::Kind::Join, 1, 1, 0}), unproved);
  for (const ZoneGoal goal :
       {ZoneGoal{.graph = 3}, ZoneGoal{.own_field = 3}, ZoneGoal{.other_field = 3}}) {
    CHECK_FAILS(claims(as_it_is, goal), "that the game lacks");
  }
  CHECK_FAILS(claims([](R r) {
                r.move = r.some_move = r.terms->variable("m", 1);
                r.move_count = 2;
                r.rank = {};
                r.legal = r.over;
                r.next = r.fields;
              }),
              "too few moves");
}

}  // namespace winproof::testing

// Timed strategies: the search and the kernel's rule against minimax on the plain rules, and
// forgeries.
#include <string>

#include "emit/timed_writer.hpp"
#include "search/minimax.hpp"
#include "solve/methods.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random_pg.hpp"
#include "trusted/games/pg/pg.hpp"

namespace winproof {
namespace {

using testing::no_budget;
using testing::pg_game;
using testing::Random;
using testing::RandomPg;

const Position& start_of(const Ruleset& ruleset) { return ruleset.game().rules().start; }

void check_timed(const Ruleset& ruleset, const TimedStrategy& strategy) {
  TimedZoneChecker::prove(ruleset.game(), *positional_game(ruleset), strategy);
}

TEST_CASE("timed strategies are accepted, and agree with minimax after every move") {
  Random random(1);
  std::array<int, 2> wins{};
  for (std::size_t round = 0; round < 300; ++round) {
    const std::string text = RandomPg(random, round % 30 > 1 ? 0 : 60 + 70 * (round % 2)).text();
    INFO(text);
    const auto ruleset = pg_game(text);
    const Position& start = start_of(*ruleset);
    Minimax minimax(*ruleset, no_budget());
    const Game& game = ruleset->game();
    const auto solver = make_solver(*ruleset, {"positional"}, no_budget());
    CertificateWriter writer(*ruleset);
    solver->prove_position(start, true, writer);
    REQUIRE_NOTHROW(check_bytes(writer.claim_moves(start), no_budget()));
    REQUIRE(solver->winner(start) == minimax.winner(start));
    for (const Move move : game.legal_moves(start)) {
      REQUIRE(solver->winner(game.play(start, move)) == minimax.winner(game.play(start, move)));
    }
    if (const std::optional<Move> best = solver->best_move(start)) {
      REQUIRE(game.holds(game.rules().legal, start, *best));
      REQUIRE(minimax.winner(game.play(start, *best)) == minimax.winner(start));
    }
    ++wins[minimax.winner(start) == Player::First ? 0 : 1];
  }
  CHECK(std::min(wins[0], wins[1]) > 75);
}

TEST_CASE("the positional player wins against random moves") {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    const auto ruleset = pg_game(RandomPg(random, 0).text());
    const Game& game = ruleset->game();
    Position position = start_of(*ruleset);
    const auto solver = make_solver(*ruleset, {"positional"}, no_budget());
    const Player winner = solver->winner(position).value();
    for (auto legal = game.legal_moves(position); !legal.empty();
         legal = game.legal_moves(position)) {
      const Move move =
          game.mover(position) == winner ? solver->best_move(position).value() : random.pick(legal);
      REQUIRE(std::ranges::count(legal, move) == 1);
      position = game.play(position, move);
    }
    REQUIRE(game.holds(game.rules().won[index_of(winner)], position));
  }
}

TEST_CASE("a node that has won is followed again at another time, or against other goals") {
  enum : Move { A, B, C, D, E };
  const auto game = pg_game(
      "#positions a b c d e\n#times 1 2 3 4 5\n#blackturns 1 3 5\n#blackwins\na b\na c\n"
      "#whitewins\nd e\n");
  const auto at = [&](Word black, Word white, std::size_t time) {
    return positional_game(*game)->position(Bits::of(5, black), Bits::of(5, white), time);
  };
  // The last node is there to cite the others twice, so that the checker remembers them.
  const std::vector<TimedStrategy::Node> nodes{{},
                                               {true, {{B, 0}}},
                                               {true, {{C, 0}}},
                                               {false, {{B, 2}, {C, 1}}},
                                               {true, {{A, 3}}},
                                               {false, {{A, 4}, {A, 4}}}};
  const auto after_a_win = [&](const Position& position) {
    check_timed(*game, {Player::First, nodes, {{at(0, 0, 2), 4}, {position, 4}}});
  };
  CHECK_NOTHROW(after_a_win(at(0, 0, 2)));
  CHECK_FAILS(after_a_win(at(0, 1U << E, 2)), "unanswered");

  const auto plain = pg_game("#positions a\n#times 1 2 3\n#blackturns 1 3\n#blackwins\na\n");
  const Position late = positional_game(*plain)->position(Bits(1), Bits(1), 1);
  CHECK_FAILS(check_timed(*plain, {Player::First,
                                   {{}, {true, {{A, 0}}}, {false, {{A, 1}, {A, 1}}}},
                                   {{start_of(*plain), 1}, {late, 1}}}),
              "lost position");
}

TEST_CASE("forged timed strategies are rejected") {
  using Nodes = std::vector<TimedStrategy::Node>;
  enum : Move { A, B, C, D };
  const auto claim = [](const std::string& text, Player player, const Nodes& nodes) {
    const auto ruleset = pg_game("#positions a b c d\n#times 1 2 3\n" + text);
    const auto last = static_cast<std::uint32_t>(nodes.size() - 1);
    check_timed(*ruleset, {player, nodes, {{start_of(*ruleset), last}}});
  };
  const std::string fork = "#blackturns 1 3\n#blackwins\na b\na c\n";
  const Nodes honest{
      {}, {true, {{B, 0}}}, {true, {{C, 0}}}, {false, {{B, 2}, {C, 1}}}, {true, {{A, 3}}}};
  const auto with = [&](std::size_t number, const TimedStrategy::Node& node) {
    Nodes nodes = honest;
    nodes.at(number) = node;
    return nodes;
  };
  const Player black = Player::First;
  CHECK_NOTHROW(claim(fork, black, honest));

  CHECK_FAILS(claim(fork, black, with(3, {false, {{B, 2}}})), "unanswered");
  CHECK_FAILS(claim(fork, black, with(3, {})), "stops before");
  CHECK_FAILS(claim(fork, black, with(3, {false, {{B, 1}, {C, 2}}})), "lost position");
  CHECK_FAILS(claim(fork, black, with(3, {false, {{B, 3}}})), "not earlier");
  CHECK_FAILS(claim(fork, black, with(1, {true, {{4, 0}}})), "off the board");
  CHECK_FAILS(claim(fork + "#firstmoves b d\n", black, honest), "not allowed");
  // White's one move completes a set, away from all that Black uses.
  CHECK_FAILS(claim(fork + "#whitewins\nd\n", black, honest), "unanswered");
  CHECK_FAILS(claim(fork + "#whitewins\nb\n", black, honest), "lost position");
  // White cannot hurry Black, as Black can hurry itself.
  CHECK_FAILS(claim(fork, Player::Second, {{}, {false, {{A, 0}}}}), "stops before");
  // A node that has won one race has not won another.
  CHECK_FAILS(claim("#blackturns 1 3\n#blackwins\na b\nc d\n", Player::Second,
                    {{}, {true, {{B, 0}}}, {false, {{A, 1}, {C, 1}}}}),
              "stops before");

  const auto ruleset = pg_game("#positions a b c d\n#times 1 2 3\n" + fork);
  const PositionalGame& positional = *positional_game(*ruleset);
  CHECK_FAILS(check_timed(*ruleset, {black, honest, {{start_of(*ruleset), 5}}}),
              "node that it lacks");
  const Position shared_cell = positional.position(Bits::of(4, 9), Bits::of(4, 8), 0);
  CHECK_FAILS(check_timed(*ruleset, {black, honest, {{shared_cell, 4}}}), "invalid position");
  const auto harder =
      pg_game("#positions a b c d\n#times 1 2 3\n#blackturns 1 3\n#blackwins\na b\n");
  CHECK_FAILS(TimedZoneChecker::prove(harder->game(), positional,
                                      {black, honest, {{start_of(*harder), 4}}}),
              "other rules");

  PositionalGame dotted = positional;
  dotted.graph = Graph{4, 7, {}};
  CHECK_FAILS(TimedZoneChecker::prove(ruleset->game(), dotted, {}), "the cells and two ends");

  const auto hex = testing::named_game("hex:2");
  CertificateWriter writer(*hex);
  write_timed_strategy({black, honest, {{start_of(*hex), 4}}}, writer);
  CHECK_FAILS(check_bytes(writer.claim_outcome(start_of(*hex)), no_budget()),
              "needs a positional game");
}

}  // namespace
}  // namespace winproof

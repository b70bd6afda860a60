// Each limit of the kernel and the checker refuses by its name. docs/specification.md lists them.
#include "support/bytes.hpp"
#include "support/catch.hpp"
#include "support/random_pg.hpp"
#include "support/texts.hpp"
#include "trusted/kernel/core/circuit.hpp"
#include "trusted/kernel/core/lrat.hpp"
#include "trusted/kernel/core/term_tools.hpp"
#include "trusted/kernel/heaps/heap_formula.hpp"
#include "trusted/kernel/timed/race.hpp"
#include "trusted/kernel/zones/zone.hpp"

namespace winproof::testing {
namespace {

constexpr std::uint64_t huge = std::uint64_t{1} << 40U;

// The start of a race in which the first player has every turn.
void race_on(const Graph& graph, std::size_t turns) {
  const PositionalGame game{std::vector(turns, Player::First), Bits(graph.cells), {}, graph};
  with_race_width(game, [&](auto width) {
    Race<width>(game, game.position(Bits(graph.cells), Bits(graph.cells), 0));
  });
}

// Every cell touches both cells of the next pair, so there are 2^pairs paths.
Graph ladder(Graph::Vertex pairs) {
  Graph graph{2 * pairs, 2 * pairs + 2, {{2 * pairs, 0}, {2 * pairs, 1}}};
  for (Graph::Vertex cell = 0; cell < graph.cells; ++cell) {
    const Graph::Vertex next = cell / 2 * 2 + 2;
    if (next < graph.cells) graph.edges.emplace_back(cell, next);
    graph.edges.emplace_back(cell, next + 1);
  }
  return graph;
}

}  // namespace

TEST_CASE("counts that a certificate declares") {
  const GameRequest take{"subtract:1", {}};
  const GameRequest wythoff{"wythoff", {}};
  CHECK_FAILS(check_records(take, {'N', huge, 0, 0, 0, 0}), "entries in a table");
  CHECK_FAILS(check_records(wythoff, {'N', 8193, 0, 0, 0, 0}), "entries in a table");
  CHECK_FAILS(check_records(take, {'h', 2, 0, 1, huge, 1, '0'}), "entries in a table");
  CHECK_FAILS(check_records(take, {'h', 0, huge}), "heaps to list");
  CHECK_FAILS(check_records(wythoff, {'h', 0, 6000}), "heaps to list");
  CHECK_FAILS(check_records(wythoff, {'h', 0, Word{1} << 63U}), "heaps to list");
  CHECK_FAILS(check_records(take, {'p', huge}), "rows in a table");

  const std::string pg =
      game_bytes(*pg_game("#positions a\n#times 1\n#blackturns 1\n#blackwins\na\n"));
  CHECK_FAILS(check_body(pg + leb128({'T', 0, huge})), "nodes of a timed strategy");
  CHECK_FAILS(check_body(pg + leb128({'T', 0, 0, huge})), "roots of a timed strategy");
  CHECK_FAILS(check_body(pg + leb128({'T', 0, 1, huge})), "more moves than cells");
  CHECK_FAILS(check_body(pg + leb128({'T', 2})), "a player that does not exist");
}

TEST_CASE("the sizes of a game") {
  Terms few;
  CHECK_FAILS(zero_extend(few.number(1, 0), huge), "bits in a bit-vector");
  CHECK_FAILS(ZoneLinks({8193, 8195, {}}, ZoneGoal::Kind::Join), "cells in the graph");
  const auto wide =
      pg_game(numbered("#positions p", 511, "\n") + "#times 1\n#blackturns\n#blackwins");
  CHECK_FAILS(check_body(game_bytes(*wide) + leb128({'T', 0, 0, 0})), "cells in a timed strategy");
  CHECK_FAILS(race_on({1, 3, {}}, 1025), "turns in a timed strategy");

  GameRules rules = named_game("hex:1")->game().rules();
  while (rules.fields.size() < 20) {
    rules.fields.push_back(rules.terms->variable(std::to_string(rules.fields.size()), 65536));
  }
  CHECK_FAILS(Game(rules), "bits in a position");
}

TEST_CASE("theorems in a certificate") {
  const std::string table = leb128({'N', 0, 0, 0, 0, 0});
  CHECK_FAILS(check_body(game_bytes(*named_game("nim")) + repeated(table, 65537)),
              "theorems in a certificate");
}

TEST_CASE("the winning moves of a large heap") {
  const auto all_moves = [](const GameRequest& request, const Numbers& table) {
    const auto [ruleset, position, named] = load_game(request);
    check_body(game_bytes(*ruleset) + leb128(table) + "m" + position_bytes(position));
  };
  CHECK_FAILS(all_moves({"octal:.77", {{"heaps", "99999999999"}}}, {'N', 200, 0, 0, 0, 12, 71}),
              "winning moves to list");
  const HeapRules wide{{{1, huge}}};
  const NimTable never_lost{wide, 1, {1}, Period{0, 1}};
  CHECK_FAILS(HeapFormula(never_lost).winning_moves({huge}, 1), "moves to try");
}

TEST_CASE("terms") {
  Terms terms;
  const auto fill = [&] {
    for (Word value = 0; value < 1U << 17U; terms.restart_work()) terms.number(65536, value++);
  };
  CHECK_FAILS(fill(), "limit reached: terms");
}

TEST_CASE("each lemma and each picture has the whole allowance of work") {
  const auto ruleset = named_game("tic-tac-toe.game");
  const Game& game = ruleset->game();
  const auto spend_two_thirds = [&] {
    for (Word step = 0; step < limits::building.most / 96; ++step) game.terms().number(65536, 0);
  };
  spend_two_thirds();
  obligation(game, {{{}, game.terms().boolean(true)}, {}, {}}, {});
  CHECK_NOTHROW(spend_two_thirds());
  ruleset->draw(game.rules().start);
  CHECK_NOTHROW(spend_two_thirds());
  CHECK_FAILS(spend_two_thirds(), "steps in building terms");
}

TEST_CASE("gates") {
  Circuit circuit;
  const auto fill = [&] {
    for (Word gate = 0; gate <= limits::gates.most; ++gate) circuit.input();
  };
  CHECK_FAILS(fill(), "gates in a circuit");
}

TEST_CASE("a long clause, cited again and again") {
  Cnf cnf{.variables = 1, .clauses = 1, .literals = std::vector<Literal>(1U << 20U, 1)};
  cnf.literals.push_back(0);
  Refutation proof;
  for (int step = 0; step < 300; ++step) {
    proof.literals.insert(proof.literals.end(), {1, 0});
    proof.hints.insert(proof.hints.end(), {1, 0});
  }
  CHECK_FAILS(check_refutation(cnf, proof), "literals read in a refutation");
}

TEST_CASE("the short paths of a graph") {
  CHECK_FAILS(race_on(ladder(20), 20), "limit reached: short paths");

  // A ladder that leads nowhere, since the way out of it touches the source.
  Graph blind = ladder(24);
  for (auto& [from, to] : blind.edges) {
    if (to == blind.target()) to = 0;
  }
  blind.edges.emplace_back(0, blind.target());
  CHECK_FAILS(race_on(blind, 60), "steps in listing the short paths");
}

}  // namespace winproof::testing

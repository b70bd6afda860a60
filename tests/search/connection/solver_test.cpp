#include "search/connection/solver.hpp"

#include <numeric>
#include <random>
#include <unordered_map>

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "search/connection/symmetry.hpp"
#include "search/minimax.hpp"
#include "solve/methods.hpp"
#include "support/catch.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/games/connection/connection.hpp"
#include "trusted/games/load.hpp"

namespace winproof::connection_test {
namespace {

using Solution = ConnectionSolver::Solution;
using Solutions = std::vector<std::optional<Solution>>;

std::size_t cells_of(const Ruleset& ruleset) { return ruleset.game().rules().graphs[0]->cells; }

// The kernel must accept the winner of every solution.
void certify(const Ruleset& ruleset, const ConnectionSolver& solver, const Solutions& found) {
  const Budget budget;
  std::vector<Solution> solutions;
  for (const auto& solution : found) solutions.push_back(solution.value());
  CertificateWriter writer(ruleset);
  for (const Player player : both_players) prove_claiming(writer, player, budget);
  for (const Player player : both_players) write_zones(writer, solver.proof(player, solutions));
  const Checked checked = check_bytes(writer.claim_outcome(solutions[0].position), budget);
  const auto proved = std::span(checked.theorems).last(2);
  CHECK(std::ranges::all_of(solutions, [&](const Solution& solution) {
    const Forces& forces = *proved[index_of(solution.winner)].as<Forces>();
    return forces.player == solution.winner && forces.positions->find(solution.position.words());
  }));
}

Solutions solve_and_certify(const Ruleset& ruleset, const std::vector<Position>& positions,
                            const Budget& budget = {}) {
  ConnectionSolver solver(ruleset, budget);
  Solutions solutions;
  solver.solve(positions, solutions);
  certify(ruleset, solver, solutions);
  return solutions;
}

// The handout's minimax on two words, which is quick enough for every position of a board.
class Oracle {
 public:
  explicit Oracle(const Graph& graph) : graph_(graph) {}

  bool first_wins(Word first, Word second, bool to_move) {
    const Word free = ~(first | second) & ((Word{1} << graph_.cells) - 1);
    if (free == 0) return connects(first);
    const Word key = first << 32U | second << 1U | (to_move ? 1U : 0U);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    bool result = !to_move;
    for (Word rest = free; rest != 0 && result != to_move; rest &= rest - 1) {
      const Word cell = rest & -rest;
      result =
          first_wins(to_move ? first | cell : first, to_move ? second : second | cell, !to_move);
    }
    return known_[key] = result;
  }

 private:
  bool connects(Word cells) const {
    const Word owned = cells | ~Word{0} << graph_.cells;
    Word seen = Word{1} << graph_.source();
    for (Word before = 0; before != seen;) {
      before = seen;
      for (const auto& [x, y] : graph_.edges)
        seen |= ((seen >> x & 1U) << y | (seen >> y & 1U) << x) & owned;
    }
    return (seen >> graph_.target() & 1U) != 0;
  }

  const Graph& graph_;
  std::unordered_map<Word, bool> known_;
};

void compare_with_minimax(const Ruleset& ruleset, const std::vector<Position>& positions) {
  const std::size_t cells = cells_of(ruleset);
  const Word all = (Word{1} << cells) - 1;
  Oracle oracle(*ruleset.game().rules().graphs[0]);
  for (const auto& solution : solve_and_certify(ruleset, positions)) {
    const Word bits = solution.value().position.low_word();
    const bool first_wins =
        oracle.first_wins(bits & all, bits >> cells & all, bits >> 2 * cells != 0);
    if (first_wins == (solution.value().winner == Player::First)) continue;
    FAIL(ruleset.title() << ": " << ruleset.position_text(solution.value().position));
  }
}

std::vector<Position> every_position(std::size_t cells) {
  std::vector<Position> positions;
  for (Word first = 0; first >> cells == 0; ++first) {
    for (Word second = 0; second >> cells == 0; ++second) {
      if ((first & second) != 0) continue;
      for (const Player mover : both_players) {
        positions.push_back(ConnectionRuleset::make_position(Bits::of(cells, first),
                                                             Bits::of(cells, second), mover));
      }
    }
  }
  return positions;
}

std::vector<Position> random_positions(std::size_t cells, std::size_t free, unsigned count) {
  std::vector<Position> positions;
  for (unsigned seed = 0; seed < count; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::size_t> order(cells);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    std::array stones{Bits(cells), Bits(cells)};
    for (std::size_t i = free; i < cells; ++i) stones[i % 2].set(order[i]);
    positions.push_back(
        ConnectionRuleset::make_position(stones[0], stones[1], both_players[seed % 2]));
  }
  return positions;
}

std::vector<Position> openings(const Game& game) {
  std::vector<Position> positions;
  for (const Move move : game.legal_moves(game.rules().start)) {
    positions.push_back(game.play(game.rules().start, move));
  }
  return positions;
}

std::string winners(const Solutions& solutions) {
  std::string text;
  for (const auto& solution : solutions)
    text += solution.value().winner == Player::First ? 'B' : '.';
  return text;
}
const char* const hex6_winners =
    ".....B"
    ".BBBBB"
    "BBBBBB"
    "BBBBBB"
    "BBBBB."
    "B.....";

// Cells are the edges of a random multigraph, and the second player only blocks.
class Switching : public ConnectionRuleset {
 public:
  Switching(Graph::Vertex cells, unsigned seed)
      : ConnectionRuleset({}, std::vector<std::string>(cells, "e"), {random_graph(cells, seed)}) {}
  std::string title() const override { return "a switching game"; }

 private:
  static Graph random_graph(Graph::Vertex cells, unsigned seed) {
    std::mt19937 random(seed);
    const Graph::Vertex points = 4 + seed % 3;
    Graph graph{cells, cells + points, {}};
    for (Graph::Vertex half = 0; half < 2 * cells; ++half) {
      graph.edges.emplace_back(half / 2, cells + random() % points);
    }
    return graph;
  }
};

TEST_CASE("the solver agrees with minimax on every position of the smallest boards") {
  for (const char* name : {"hex:1", "hex:3x1", "bridgit:2", "square:2", "hex:3"}) {
    const auto ruleset = load_game({name, {}}).ruleset;
    compare_with_minimax(*ruleset, every_position(cells_of(*ruleset)));
  }
}

TEST_CASE("the solver agrees with minimax on random endings") {
  for (const char* name : {"hex:4", "hex:5x4", "bridgit:3", "bridgit:4", "square:4"}) {
    const auto ruleset = load_game({name, {}}).ruleset;
    compare_with_minimax(*ruleset, random_positions(cells_of(*ruleset), 8, 40));
  }
}

TEST_CASE("the kernel accepts the proofs of random middle games, for every size of bitboard") {
  for (const char* name : {"hex:6", "hex:8", "hex:9", "hex:14", "bridgit:5", "square:6"}) {
    const auto ruleset = load_game({name, {}}).ruleset;
    const std::size_t cells = cells_of(*ruleset);
    const auto positions = random_positions(cells, cells <= 64 ? 28 : 36, cells <= 64 ? 30 : 12);
    CHECK(winners(solve_and_certify(*ruleset, positions)).find('.') != std::string::npos);
  }
}

TEST_CASE("a blocker's wins are found and proved, also in the basic fragment") {
  const Budget budget;
  int blocked = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Switching ruleset(8, seed);
    Minimax minimax(ruleset, budget);
    ConnectionSolver solver(ruleset, budget);
    for (const Position& position : random_positions(8, 8 - seed % 3, 2)) {
      const Solution solution = solver.solve(position);
      REQUIRE(minimax.winner(position) == solution.winner);
      CHECK_NOTHROW(links_of(ruleset.game(), solver.proof(solution.winner, {&solution, 1})));
      CHECK_NOTHROW(links_of(ruleset.game(), basic_strategy(ruleset, position, budget)));
      if (solution.winner == Player::Second) ++blocked;
      if (!solution.winning_move) continue;
      CHECK(minimax.winner(ruleset.game().play(position, *solution.winning_move)) ==
            solution.winner);
    }
  }
  CHECK(blocked > 10);
}

TEST_CASE("threads share the work on many positions, and on one") {
  Budget budget;
  budget.threads = 3;
  const auto ruleset = load_game({"hex:6", {}}).ruleset;
  CHECK(winners(solve_and_certify(*ruleset, openings(ruleset->game()), budget)) == hex6_winners);
  CHECK(winners(solve_and_certify(*ruleset, {ruleset->position({{"moves", "a3"}})}, budget)) ==
        "B");
}

TEST_CASE("a search that outgrows its memory thins its table, or else gives up") {
  const auto ruleset = load_game({"hex:6", {}}).ruleset;
  Budget budget;
  budget.memory_bytes = 3U << 20U;
  ConnectionSolver solver(*ruleset, budget);
  Solutions solutions;
  solver.solve(openings(ruleset->game()), solutions);
  CHECK(solver.statistics().collections > 0);
  CHECK(winners(solutions) == hex6_winners);
  certify(*ruleset, solver, solutions);

  budget.memory_bytes = 1U << 19U;
  CertificateWriter writer(*ruleset);
  CHECK_FAILS(make_solver(*ruleset, {}, budget)
                  ->prove_position(ruleset->game().rules().start, true, writer),
              "does not fit in the memory allowed");
}

TEST_CASE("a search can be paused, and its knowledge moved to another") {
  const auto lines_of = [](const StreamedZones& zones) {
    std::vector<ZoneLine> lines(zones.lines.count);
    for (std::size_t i = 0; i < lines.size(); ++i) zones.lines.read(i, lines[i]);
    return lines;
  };
  const Budget budget;
  const auto ruleset = load_game({"hex:6", {{"moves", "a3"}}});
  ConnectionSolver solver(*ruleset.ruleset, budget);
  Solutions solutions;
  solver.solve({&ruleset.position, 1}, solutions, 20);
  CHECK(!solutions[0]);
  CHECK(solver.statistics().nodes == 20);
  solver.solve({&ruleset.position, 1}, solutions);

  ConnectionSolver heir(*ruleset.ruleset, budget);
  heir.learn(Player::First, lines_of(solver.unsealed(Player::First)));
  certify(*ruleset.ruleset, heir, {heir.solve(ruleset.position)});
  CHECK(heir.statistics().nodes == 0);

  std::vector<ZoneLine> forged = lines_of(solver.unsealed(Player::Second));
  forged.push_back({ZoneLine::Rule::Path, 36, 37});
  CHECK_FAILS(heir.learn(Player::Second, forged), "do not reach the goal");
}

TEST_CASE("the basic strategy for the handout's board is small") {
  const Budget budget;
  const LoadedGame game = load_game({"bridgit:4", {}});
  const ZoneProof proof = basic_strategy(*game.ruleset, game.position, budget);
  CHECK(proof.lines.size() < 3000);
  for (std::size_t i = 0; i < proof.lines.size(); ++i) {
    const ZoneLine line = proof.lines[i];
    const bool plain_branch = line.rule == ZoneLine::Rule::Branch && line.kills.empty();
    if (line.rule != ZoneLine::Rule::Path && !plain_branch) FAIL("line " << i << " is not basic");
  }
  CertificateWriter writer(*game.ruleset);
  prove_claiming(writer, Player::First, budget);
  write_zones(writer, proof);
  CHECK(check_bytes(writer.claim_outcome(game.position), budget).finding.outcome() == Outcome::Win);
}

TEST_CASE("symmetries are found from the graphs") {
  const auto count = [](const char* name, std::size_t to) {
    const auto ruleset = load_game({name, {}}).ruleset;
    const auto& graphs = ruleset->game().rules().graphs;
    return connection::isomorphisms(*graphs[0], *graphs[to]).size();
  };
  CHECK(count("hex:7", 0) == 2);
  CHECK(count("hex:13", 1) == 2);
  CHECK(count("hex:7x6", 1) == 0);
  CHECK(count("bridgit:5", 0) == 4);
}

}  // namespace
}  // namespace winproof::connection_test

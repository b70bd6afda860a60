// The rules of the boards, and both solvers through certificates, against a brute force that
// shares no code with them.
#include <map>
#include <unordered_map>

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "search/connection/solver.hpp"
#include "search/minimax.hpp"
#include "solve/methods.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random.hpp"
#include "trusted/kernel/claims/claim_rule.hpp"

namespace winproof::testing {
namespace {

// Knows a board only by the names of its cells.
class BruteBoard {
 public:
  explicit BruteBoard(const std::string& name) : ruleset(named_game(name)) {
    std::vector<std::pair<int, int>> places;
    for (const std::string& cell : ruleset->cell_names()) {
      places.emplace_back(cell[0] - 'a', std::stoi(cell.substr(1)) - 1);
    }
    cells = places.size();
    const bool hex = name.starts_with("hex");
    for (std::size_t i = 0; i < cells; ++i) {
      const int along = hex ? places[i].second : places[i].first;
      if (along == 0) near_side_ |= Word{1} << i;
      if (along == (hex ? places.back().second : places.back().first)) far_side_ |= Word{1} << i;
      touching_.push_back(0);
      for (std::size_t j = 0; j < cells; ++j) {
        if (touch(name, places[i], places[j])) touching_[i] |= Word{1} << j;
      }
    }
  }

  bool connects(Word own) const {
    Word reached = own & near_side_;
    for (Word before = 0; before != reached;) {
      before = reached;
      for (std::size_t i = 0; i < cells; ++i) {
        if ((reached >> i & 1U) != 0) reached |= own & touching_[i];
      }
    }
    return (reached & far_side_) != 0;
  }

  // A position as one word: the first player's cells, the second's, then whose turn it is.
  Player winner(Word position) {
    if (const auto known = winners_.find(position); known != winners_.end()) return known->second;
    const Word all = (Word{1} << cells) - 1;
    const Word free = ~(position | position >> cells) & all;
    if (free == 0) return connects(position & all) ? Player::First : Player::Second;
    const Player mover = position >> 2 * cells != 0 ? Player::First : Player::Second;
    for (Move cell = 0; cell < cells; ++cell) {
      if ((free >> cell & 1U) != 0 && winner(play(position, cell)) == mover) {
        return winners_[position] = mover;
      }
    }
    return winners_[position] = opponent(mover);
  }

  Word play(Word position, Move cell) const {
    const Word turn = Word{1} << 2 * cells;
    return (position | Word{1} << ((position & turn) != 0 ? cell : cells + cell)) ^ turn;
  }

  std::vector<Position> every_position() const {
    std::vector<Position> positions;
    for (Word word = 0; word < Word{2} << 2 * cells; ++word) {
      if ((word & word >> cells & ((Word{1} << cells) - 1)) != 0) continue;
      positions.push_back(Bits::of(2 * cells + 1, word));
    }
    return positions;
  }

  Position random_position(Random& random, std::size_t free) const {
    std::vector<std::size_t> order;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      order.insert(order.begin() + random.below(cell + 1), cell);
    }
    Position position(2 * cells + 1);
    for (std::size_t i = free; i < cells; ++i) position.set(order[i] + cells * random.below(2));
    position.set(2 * cells, random.one_in(2));
    return position;
  }

  std::unique_ptr<Ruleset> ruleset;
  std::size_t cells = 0;

 private:
  static bool touch(const std::string& name, std::pair<int, int> a, std::pair<int, int> b) {
    const int dx = b.first - a.first;
    const int dy = b.second - a.second;
    if (!name.starts_with("bridgit")) {
      return std::abs(dx) + std::abs(dy) == 1 ||
             (name.starts_with("hex") && std::abs(dx) == 1 && dx == -dy);
    }
    // Bridges touch if they share one of blue's dots. Even rows, from 0, hold horizontal ones.
    if (std::abs(dx) == 1 && std::abs(dy) == 1) return true;
    return a.second % 2 == 0 ? std::abs(dx) == 2 && dy == 0 : dx == 0 && std::abs(dy) == 2;
  }

  std::vector<Word> touching_;
  Word near_side_ = 0;
  Word far_side_ = 0;
  std::unordered_map<Word, Player> winners_;
};

void add_minimax_proofs(CertificateWriter& writer, const std::vector<Position>& positions) {
  const Game& game = writer.ruleset().game();
  Minimax minimax(writer.ruleset(), no_budget());
  std::array graphs{StrategyGraph(game, Player::First, {}),
                    StrategyGraph(game, Player::Second, {})};
  for (const Position& position : positions) {
    minimax.extract(position, graphs.at(index_of(minimax.winner(position).value())));
  }
  for (const StrategyGraph& graph : graphs) writer.strategy(graph);
}

void add_zone_proofs(CertificateWriter& writer, const std::vector<Position>& positions) {
  ConnectionSolver solver(writer.ruleset(), no_budget());
  std::vector<ConnectionSolver::Solution> solutions;
  for (const Position& position : positions) solutions.push_back(solver.solve(position));
  for (const Player player : both_players) {
    prove_claiming(writer, player, no_budget());
    write_zones(writer, solver.proof(player, solutions));
  }
}

void compare_solvers(BruteBoard& board, const std::vector<Position>& positions) {
  for (const auto add_proofs : {add_minimax_proofs, add_zone_proofs}) {
    CertificateWriter writer(*board.ruleset);
    add_proofs(writer, positions);
    const Checked checked = check_bytes(writer.claim_outcome(positions[0]), no_budget());
    const auto agrees = [&](const Position& position) {
      return ClaimRule::position(checked.ruleset->game(), checked.theorems, position, false)
                 .as<Solved>()
                 ->winner == board.winner(position.low_word());
    };
    CHECK(std::ranges::all_of(positions, agrees));
  }
}

}  // namespace

TEST_CASE("both solvers certify the right winner of every position of small boards") {
  for (const char* name : {"bridgit:1", "bridgit:2", "hex:3", "hex:3x2", "square:2"}) {
    CAPTURE(name);
    BruteBoard board(name);
    compare_solvers(board, board.every_position());
  }
}

TEST_CASE("both solvers certify the right winner of random positions of larger boards") {
  Random random(2);
  for (const char* name : {"bridgit:3", "bridgit:4", "hex:5", "hex:3x6", "square:4", "square:5"}) {
    CAPTURE(name);
    BruteBoard board(name);
    std::vector<Position> positions;
    while (positions.size() < 12) positions.push_back(board.random_position(random, 6));
    compare_solvers(board, positions);
  }
}

TEST_CASE("the rules of each board are those of the brute force") {
  Random random(3);
  for (const char* name : {"bridgit:2", "bridgit:4", "hex:5", "hex:2x7", "hex:6x4", "square:5"}) {
    BruteBoard board(name);
    const Game& game = board.ruleset->game();
    for (int round = 0; round < 100; ++round) {
      const Position position = board.random_position(random, random.below(4));
      const Word word = position.low_word();
      CAPTURE(name, word);
      std::vector<Move> free;
      for (Move cell = 0; cell < board.cells; ++cell) {
        if (position[cell] || position[board.cells + cell]) continue;
        free.push_back(cell);
        REQUIRE(game.play(position, cell).low_word() == board.play(word, cell));
      }
      REQUIRE(game.legal_moves(position) == free);
      REQUIRE(game.holds(game.rules().over, position) == free.empty());
      const bool joined = board.connects(position.slice(0, board.cells).low_word());
      REQUIRE(game.holds(game.rules().won[0], position) == joined);
      REQUIRE(game.holds(game.rules().won[1], position) == !joined);
    }
  }
}

TEST_CASE("the certified winning moves are those of the brute force") {
  Random random(4);
  BruteBoard board("hex:4");
  for (int round = 0; round < 12; ++round) {
    const Position position = board.random_position(random, 7);
    const Game& game = board.ruleset->game();
    std::vector<Move> winning;
    for (const Move move : game.legal_moves(position)) {
      const Player winner = board.winner(board.play(position.low_word(), move));
      if (winner == game.mover(position)) winning.push_back(move);
    }
    CertificateWriter writer(*board.ruleset);
    if (round % 2 == 0) {
      Minimax(*board.ruleset, no_budget()).certify(position, true, writer);
    } else {
      make_solver(*board.ruleset, {}, no_budget())->prove_position(position, true, writer);
    }
    const Finding finding = check_bytes(writer.claim_moves(position), no_budget()).finding;
    CHECK(finding.solved()->winning_moves == winning);
    CHECK(finding.outcome() == (winning.empty() ? Outcome::Loss : Outcome::Win));
  }
}

}  // namespace winproof::testing

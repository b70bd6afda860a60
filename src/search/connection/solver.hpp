// The solver for connection games: Hex, Bridg-It, the square grid and Shannon's switching game.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "search/connection/engine.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof {

// Whether the game has a zone goal for each player, which everything here needs.
bool is_connection_game(const Ruleset& ruleset);

// Keeps what it has proved from call to call, so related positions get cheaper. It uses the
// budget's threads and memory itself, and is not for use from several threads.
class ConnectionSolver {
 public:
  struct Solution {
    Position position;
    Player winner = Player::First;
    std::optional<Move> winning_move;  // if the winner is to move and the board is not full
    std::size_t result_id = 0;         // for proof()
  };
  static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

  // Both must outlive the solver.
  ConnectionSolver(const Ruleset& ruleset, const Budget& budget);

  // Any valid position. Throws LimitReached when the budget runs out.
  Solution solve(const Position& position);

  // Works on the positions that have no solution yet, for at most about `most_nodes` nodes, and
  // goes on where it left off if called again. Solutions found before a LimitReached are kept.
  void solve(std::span<const Position> positions, std::vector<std::optional<Solution>>& solutions,
             std::uint64_t most_nodes = no_limit);

  // One strategy for all the solutions that `winner` wins; it has no roots if there are none.
  ZoneProof proof(Player winner, std::span<const Solution> solutions) const;

  // For checkpoints: the player's links that took at least `least_work` nodes, with no roots.
  ZoneProof knowledge(Player player, std::uint32_t least_work = 16) const;
  // Takes over the links of a proof() or of knowledge(), after checking them. Throws Rejected.
  void learn(const ZoneProof& proof);

  std::vector<connection::Prospect> prospects(const Position& position);

  connection::Statistics statistics() const { return engine_->statistics(); }

 private:
  const Game& game_;
  std::array<ZoneGoal, 2> goals_;
  std::unique_ptr<connection::Engine> engine_;
};

// The winner's strategy in the basic fragment, PATH and BRANCH without killers, which SAT can
// state. It has one root, the position, and is searched for few lines rather than for speed.
ZoneProof basic_strategy(const Ruleset& ruleset, const Position& position, const Budget& budget);

}  // namespace winproof

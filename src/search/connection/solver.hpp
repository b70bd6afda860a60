// The solver for connection games: Hex, Bridg-It, the square grid and Shannon's switching game.
#pragma once

#include <functional>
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

  // The places of the positions, from the easiest by a short look at each. A hard position gains
  // more from the facts of easy ones than they would from its. Those that the look settles go
  // to `on_solved` at once, with their places.
  std::vector<std::size_t> easiest_first(
      std::span<const Position> positions,
      const std::function<void(std::size_t, const Solution&)>& on_solved);

  // One strategy for all the solutions that `winner` wins; it has no roots if there are none.
  // A stream is good until the solver next searches or learns.
  StreamedZones streamed_proof(Player winner, std::span<const Solution> solutions) const;
  ZoneProof proof(Player winner, std::span<const Solution> solutions) const;

  // For checkpoints: the player's links that were not cheap to prove, with no roots. After seal()
  // they are the new ones, and cite the others as if they had come just before.
  StreamedZones unsealed(Player player) const;
  void seal() { engine_->seal(least_nodes_saved); }
  void unseal() { engine_->unseal(); }

  // Takes over such lines, after checking them. They may cite the player's earlier ones, until the
  // lesson ends. Throws Rejected.
  void learn(Player player, std::span<const ZoneLine> lines) { engine_->learn(player, lines); }
  void end_lesson() { engine_->end_lesson(); }

  std::vector<connection::Prospect> prospects(const Position& position);

  connection::Statistics statistics() const { return engine_->statistics(); }

 private:
  static constexpr std::uint32_t least_nodes_saved = 2;

  const Game& game_;
  std::array<ZoneGoal, 2> goals_;
  std::unique_ptr<connection::Engine> engine_;
};

// The winner's strategy in the basic fragment, PATH and BRANCH without killers, which SAT can
// state. It has one root, the position, and is searched for few lines rather than for speed.
ZoneProof basic_strategy(const Ruleset& ruleset, const Position& position, const Budget& budget);

}  // namespace winproof

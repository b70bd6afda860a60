// Matroid union against minimax and against the zone solver, on seeded random games.
#include "solve/solve.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random_shannon.hpp"

namespace winproof::testing::switching_games {
namespace {

// The trees are also checked, which needs no other solver.
void compare(const Ruleset& ruleset, const char* method, Random& random, std::size_t sparseness) {
  const Game& game = ruleset.game();
  CAPTURE(ruleset.source().text);
  const auto trees = make_solver(ruleset, {"trees"}, no_budget());
  const auto other = make_solver(ruleset, {method}, no_budget());
  std::vector<Position> positions;
  while (positions.size() < 12) {
    const Position& position = positions.emplace_back(random_stones(random, game, sparseness));
    const std::optional<Player> winner = other->winner(position);
    REQUIRE(trees->winner(position) == winner);
    const std::optional<Move> best = trees->best_move(position);
    REQUIRE(best.has_value() ==
            (winner == game.mover(position) && !game.legal_moves(position).empty()));
    if (best) REQUIRE(other->winner(game.play(position, *best)) == winner);
  }
  CertificateWriter writer(ruleset);
  trees->prove_outcomes(positions, writer);
  CHECK(check_bytes(writer.claim_outcome(positions[0]), no_budget()).finding.solved()->winner ==
        other->winner(positions[0]));
}

}  // namespace

TEST_CASE("two trees give minimax's winner and a winning move") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    compare(*random_shannon(random, 2 + random.below(8)), "minimax", random, 3 + random.below(9));
  }
  compare(*named_game("bridgit:3"), "minimax", random, 5);
}

TEST_CASE("two trees agree with zones on larger boards") {
  Random random(2);
  for (int round = 0; round < 3; ++round) compare(*named_game("bridgit:5"), "zones", random, 6);
  for (int round = 0; round < 10; ++round)
    compare(*random_shannon(random, 16), "zones", random, 12);
}

TEST_CASE("the kernel accepts the trees of large random games") {
  Random random(3);
  for (int round = 0; round < 4; ++round)
    compare(*random_shannon(random, 150), "trees", random, 40);
}

}  // namespace winproof::testing::switching_games

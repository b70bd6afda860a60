// Search with lemmas, hints and threads, against minimax on the plain rules.
#include "search/general/searches.hpp"
#include "search/general/solver.hpp"
#include "search/lemmas/lemma_set.hpp"
#include "search/minimax.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random.hpp"
#include "trusted/kernel/claims/knowledge.hpp"

namespace winproof::testing::with_lemmas {
namespace {

std::vector<Position> random_play(const Game& game, Random& random) {
  std::vector<Position> line{game.rules().start};
  for (std::vector<Move> moves; !(moves = game.legal_moves(line.back())).empty();) {
    line.push_back(game.play(line.back(), random.pick(moves)));
  }
  return line;
}

// Takes positions from `first_ply` on, where minimax is quick. Returns how often lemmas were cited.
std::uint64_t compare_with_minimax(const char* name, const char* script, std::size_t first_ply,
                                   bool random_hints) {
  CAPTURE(name);
  Random random(first_ply);
  const auto ruleset = named_game(name);
  const Game& game = ruleset->game();
  std::vector<Position> positions;
  while (positions.size() < 150) {
    const std::vector<Position> line = random_play(game, random);
    for (std::size_t ply = first_ply; ply < line.size(); ++ply) positions.push_back(line[ply]);
  }
  LemmaSet lemmas(*ruleset, no_budget());
  lemmas.add_unproved(shipped_script(script));
  GeneralSolver solver(*ruleset, no_budget(), &lemmas);
  for (const Position& position : random_hints ? positions : std::vector<Position>()) {
    solver.searches().add_hint(position.words(), random.below(game.move_count()));
  }
  Minimax oracle(*ruleset, no_budget());
  for (const Position& position : positions) {
    const std::optional<Player> winner = oracle.winner(position);
    REQUIRE(solver.winner(position) == winner);
    if (const auto best = solver.best_move(position)) {
      REQUIRE(oracle.winner(game.play(position, *best)) == winner);
    }
  }
  CertificateWriter writer(*ruleset);
  solver.certify(positions, writer);
  const Checked checked = check_bytes(writer.claim_outcome(positions[0]), no_budget());
  CHECK(checked.finding.solved()->winner == oracle.winner(positions[0]));
  std::uint64_t uses = 0;
  for (const LemmaUse& lemma : lemmas.report()) uses += lemma.uses;
  return uses;
}

}  // namespace

TEST_CASE("the shipped lemmas change no result") {
  CHECK(compare_with_minimax("connect4:4x4", "connect4-lemmas", 4, false) > 0);
  CHECK(compare_with_minimax("connect4:5x3", "connect4-lemmas", 4, false) > 0);
  CHECK(compare_with_minimax("hex:3", "bridgit-lemmas", 0, false) > 0);
  CHECK(compare_with_minimax("bridgit:3", "bridgit-lemmas", 5, false) > 0);
}

TEST_CASE("random hints change no result") {
  CHECK(compare_with_minimax("connect4:4x4", "connect4-lemmas", 5, true) > 0);
}

TEST_CASE("threads share a search with lemmas, and the check of its strategy") {
  Budget budget;
  budget.threads = 3;
  const auto ruleset = named_game("connect4:6x4");
  const Position& start = ruleset->game().rules().start;
  LemmaSet lemmas(*ruleset, budget);
  lemmas.add_unproved(shipped_script("connect4-threats"));
  GeneralSolver solver(*ruleset, budget, &lemmas);
  CertificateWriter writer(*ruleset);
  solver.certify(start, false, writer);
  CHECK(check_bytes(writer.claim_outcome(start), budget).finding.outcome() == Outcome::Loss);
}

}  // namespace winproof::testing::with_lemmas

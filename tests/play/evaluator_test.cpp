// The evaluator and the notation are quick copies of the rules, and must agree with them.
#include "play/notation.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing {
namespace {

constexpr const char* counters_gdl = R"(
  (role a) (role b) (init (left 3)) (init (control a))
  (other a b) (other b a) (less 0 1) (less 0 2) (less 1 2) (less 1 3) (less 2 3)
  (<= (legal ?r (leave ?m)) (true (control ?r)) (true (left ?n)) (less ?m ?n))
  (<= (legal ?r noop) (other ?r ?s) (true (control ?s)))
  (<= (next (left ?m)) (does ?r (leave ?m)))
  (<= (next (control ?s)) (true (control ?r)) (other ?r ?s))
  (<= terminal (true (left 0)))
  (<= (goal ?r 0) (true (control ?r)))
  (<= (goal ?r 100) (other ?r ?s) (true (control ?s))))";

TEST_CASE("along random plays, the evaluator agrees with the kernel") {
  Random random(1);
  const Scratch scratch;
  for (const GameRequest& request : {GameRequest{"hex:4x3", {}},
                                     {"bridgit:3", {}},
                                     {"square:3", {}},
                                     {"mnk:4,3,3", {}},
                                     {"hexapawn.game", {}},
                                     {"go.game", {}},
                                     {scratch.file("counters.kif", counters_gdl), {}},
                                     {"chomp:3x3", {}},
                                     {"cram:3x4", {}},
                                     {"octal:.77", {{"heaps", "7"}}},
                                     {"wythoff", {{"heaps", "4,6"}, {"misere", ""}}}}) {
    const LoadedGame loaded = load_game(request);
    const Ruleset& ruleset = *loaded.ruleset;
    const Game& game = ruleset.game();
    Evaluator evaluator(ruleset);
    Notation notation(evaluator);
    for (int round = 0; round < 8; ++round) {
      for (PositionId id = evaluator.id_of(loaded.position);;) {
        const Position position = evaluator.position(id);
        CAPTURE(request.name, ruleset.position_text(position));
        REQUIRE(evaluator.is_over(id) == game.holds(game.rules().over, position));
        const std::string drawn = ruleset.draw(position);
        CHECK(notation.picture(id) ==
              (drawn.empty() ? ruleset.position_text(position) + "\n" : drawn));
        if (evaluator.is_over(id)) {
          for (const Player player : both_players) {
            CHECK((evaluator.winner(id) == player) ==
                  game.holds(game.rules().won.at(index_of(player)), position));
          }
          break;
        }
        CHECK(evaluator.mover(id) == game.mover(position));
        REQUIRE(evaluator.legal(id) == game.legal_moves(position));
        const Move move = random.pick(evaluator.legal(id));
        CHECK(notation.name(id, move) == ruleset.move_name(position, move));
        CHECK(notation.find(id, ruleset.move_name(position, move)) == move);
        id = evaluator.play(id, move);
        REQUIRE(evaluator.position(id) == game.play(position, move));
      }
    }
  }
}

TEST_CASE("a word that is no move is told from a move that is illegal") {
  const auto hex = named_game("hex:2");
  Evaluator evaluator(*hex);
  Notation notation(evaluator);
  const PositionId id = evaluator.id_of(hex->position({{"moves", "a1"}}));
  CHECK(!notation.find(id, "a1"));
  CHECK(notation.is_move(id, "a1"));
  CHECK(!notation.is_move(id, "z9"));
  CHECK(notation.find(id, "B2") == 3U);
}

}  // namespace
}  // namespace winproof::testing

// Each judge of another program's claim, on a true claim and on each way of being wrong.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "validate/moves_claim.hpp"
#include "validate/pairing_claim.hpp"
#include "validate/strategy_claim.hpp"
#include "validate/strategy_writer.hpp"
#include "validate/table_claim.hpp"

namespace winproof::testing {
namespace {

using Words = std::vector<std::string>;

TEST_CASE("each kind of fault in a strategy is found, with its line of play") {
  const LoadedGame game = load_game({"hex:2", {}});
  const auto judged = [&](const std::string& plays) {
    return judge_strategy(game, input_text("s", "# wins: first\n" + plays), StrategyCheck::Kernel,
                          no_budget());
  };
  const std::string two = "b1 a1 a2\nb1 a2 b2\n";
  CHECK(judged(two + "b1 b2 a2\n").proof.value().finding.outcome() == Outcome::Win);
  const Fault unanswered = judged(two).fault.value();
  CHECK(unanswered.kind == Fault::Kind::UnansweredReply);
  CHECK(unanswered.line == Words{"b1", "b2"});
  const Fault illegal = judged(two + "b1 b2 b1\n").fault.value();
  CHECK(illegal.kind == Fault::Kind::IllegalMove);
  CHECK(illegal.file_line == 4);
  CHECK(judged(two + "b1 b2 a1 a2\n").fault.value().kind == Fault::Kind::LostEnding);
  CHECK_THROWS_AS(judged(two + "b1 b2 nonsense\n"), BadInput);
}

TEST_CASE("the strategy of a certificate, written out, is judged right") {
  for (const char* name : {"hex:4", "bridgit:3", "mnk:3,3,3", "chomp:3x3", "hexapawn.game"}) {
    CAPTURE(name);
    const LoadedGame game = load_game({name, {}});
    const SolveResult solved =
        solve(*game.ruleset, game.position, {.keep_evidence = true}, no_budget());
    const InputFile file =
        input_text("s", strategy_text(solved.proof.checked.value(), no_budget()));
    const StrategyVerdict verdict = judge_strategy(game, file, StrategyCheck::Kernel, no_budget());
    CHECK(verdict.proof.value().finding.outcome() == solved.solved().outcome());
  }
}

TEST_CASE("the wrong rows of a table are those that the checked values contradict") {
  const LoadedGame game = load_game({"mnk:3,3,3", {}});
  const InputFile file = input_text("t", "moves,outcome\na1,D\na1 b1,W\nb2,L\na1 b1 b2,draw\n");
  const TableVerdict verdict = judge_table(game, file, no_budget());
  CHECK(verdict.wrong == std::vector<std::size_t>{2, 3});
  CHECK(verdict.truth(3).outcome == Outcome::Loss);
  CHECK(verdict.moves_to_first_wrong == Words{"b2"});
  CHECK_FAILS(judge_table(game, input_text("t", "moves,outcome\na1 a1,W\n"), no_budget()), "t:2");
}

TEST_CASE("a list of winning moves is judged both ways") {
  const MovesVerdict verdict = judge_winning_moves(load_game({"hex:2", {}}), "a1 b1", no_budget());
  CHECK(verdict.extra == Words{"a1"});
  CHECK(verdict.missing == Words{"a2"});
  CHECK(verdict.reply == "a2");
}

TEST_CASE("a pairing that fails comes with a losing choice") {
  const LoadedGame game = load_game({"hex:2", {}});
  CHECK(judge_pairing(game, input_text("p", "b1\na2 b2\n"), Solver::Cadical, no_budget()).proof);
  const PairingVerdict verdict =
      judge_pairing(game, input_text("p", "a1\na2 b2\n"), Solver::Cadical, no_budget());
  CHECK(!verdict.proof);
  CHECK(verdict.losing_cells == std::vector<Move>{3});
}

}  // namespace
}  // namespace winproof::testing

// Side conditions of the claims, and of the impartial games, that only a caller of the kernel can
// break.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/games/load.hpp"
#include "trusted/kernel/claims/claim_rule.hpp"
#include "trusted/kernel/claims/knowledge.hpp"
#include "trusted/kernel/impartial/graph_game.hpp"

namespace winproof::testing {

TEST_CASE("a heap game is built only from rules that make one") {
  const auto build = [](const HeapRules& rules, const Heaps& start) {
    return HeapGame(rules, start, false, false).heap_count();
  };
  const HeapRules::Take any{1, ~Word{0}};
  CHECK(build({{any}, false, true}, {1, 2}) == 2);
  CHECK_FAILS(build({}, {1}), "needs a move and a heap");
  CHECK_FAILS(build({{any}}, {}), "needs a move and a heap");
  CHECK_FAILS(build({{{2, 2}, {1, 1}}}, {3}), "out of order");
  CHECK_FAILS(build({{any}, false, true}, {1}), "Nim on two heaps");
  CHECK_FAILS(build({{{1, 1}}, false, true}, {1, 2}), "Nim on two heaps");
}

TEST_CASE("a heap game has no position or move beyond its model") {
  const HeapGame nim({{{1, ~Word{0}}}, false, false, true}, {3, 3, 3}, false, false);
  CHECK(nim.position_of({3, 1}));
  CHECK(!nim.position_of({4, 1}));
  CHECK(!nim.position_of({1, 1, 1, 1}));
  CHECK(!nim.heap_move({3, 3, 3}, 3U << nim.layout().amount_width));

  const HeapFormula bouton(nim);
  CHECK(bouton.value({1, 1}).value().mover_wins);
  CHECK(!bouton.value({4, 4}));
  CHECK_FAILS(bouton.winning_moves({4, 4}, 1), "do not decide the heaps");
}

TEST_CASE("Wythoff's partners decide only pairs") {
  const HeapGame wythoff({{{1, ~Word{0}}}, false, true}, {3, 3}, false, false);
  CHECK(!wythoff.position_of({1}));
  CHECK_FAILS(NimRule::wythoff(wythoff, 0), "and a heap");
  const std::shared_ptr table = NimRule::wythoff(wythoff, 4).as<NimValues>()->table;
  CHECK(table->value(Heaps{1, 2}) == 0U);
  CHECK(!table->value(Heaps{1, 2, 3}));
}

TEST_CASE("a misère table decides no move that splits a heap") {
  const NimTable labels{{{{1, 1, true, true, true}}, false, false, true}, 4, {1, 0, 1, 1}};
  CHECK_FAILS(HeapFormula(labels).winning_moves({3}, 9), "do not decide a move");
}

TEST_CASE("a lemma about a misère game that is not Nim is not taken for Bouton's") {
  const LoadedGame kayles = load_game({"octal:.77", {{"heaps", "3"}, {"misere", ""}}});
  const Game& game = kayles.ruleset->game();
  const std::vector theorems{prove(game, {{{}, game.terms().boolean(true)}, {}, {}})};
  CHECK(Knowledge(game, theorems).heap_formula() == nullptr);
}

TEST_CASE("the values of a graph are for its own vertices, and need moves that lead down") {
  CHECK_FAILS(GraphGame({{}, {1}}, 0, false), "lower vertex");
  const GraphGame chain({{}, {0}, {1}}, 2, false);
  const std::vector theorems{GraphRule::prove(chain)};
  const auto claim = [&](const Position& position) {
    return ClaimRule::position(chain, theorems, position, false).as<Solved>()->outcome();
  };
  CHECK(claim(chain.position_of(2)) == Outcome::Loss);
  CHECK_FAILS(claim(chain.position_of(3)), "not valid");
  CHECK_FAILS(claim(Bits(chain.position_width() + 1)), "wrong width");
}

TEST_CASE("an impartial game's rules cannot see whose turn it is") {
  GameRules rules = rules_from_text(
      "(position (v (_ BitVec 2))) (moves m 1) (start 2) (first-to-move true) (over (= v 0))"
      "(legal true) (next (bvsub v 1)) (first-wins true) (second-wins false)");
  rules.legal = rules.terms->variable("b", 1);
  CHECK_FAILS(ImpartialGame(rules, 0, false), "more than its fields and its move");
}

TEST_CASE("an example gives each variable a value of its width") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:1");
  const Term a = hex->game().terms().variable("a", 1);
  const Theorem theorem = prove(hex->game(), {{{a}, operation(Op::Or, {~a, a})}, {}, {}});
  CHECK_NOTHROW(ClaimRule::example(theorem, {Bits::of(1, 1)}));
  CHECK_FAILS(ClaimRule::example(theorem, {Bits::of(1, 1), Bits::of(1, 1)}), "does not meet");
}

TEST_CASE("a finding is proved only if it holds a theorem") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:1");
  const Formula truth{{}, hex->game().terms().boolean(true)};
  CHECK(Finding(prove(hex->game(), {truth, {}, {}})).proved());
  CHECK(!Finding::unproved({truth}).proved());
  CHECK(!Finding().proved());
  CHECK_FAILS(finding_text(*hex, Finding()), "nothing is claimed");
}

}  // namespace winproof::testing

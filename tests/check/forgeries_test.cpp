// A forged certificate for each side condition. Each must be rejected for its own cause.
#include "prove/prover.hpp"
#include "search/minimax.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/kernel/core/connectivity.hpp"

namespace winproof::testing {
namespace {

using Kind = Step::Kind;
constexpr Player black = Player::First;
constexpr Player white = Player::Second;
constexpr const char* no_refutation = "does not end with the empty clause";

// Hex on a1 b1 / a2 b2, where Black wins by b1 or a2. Cell sets are numbers, with a1 lowest.
struct Forgery {
  static Position at(Word blacks, Word whites, Player mover) {
    return Bits::of(9, blacks | whites << 4U | (mover == black ? 256 : 0));
  }

  // The lemma comes with the best refutation that there is, after the game is proved well formed.
  Finding lemma(const Lemma& forged, const std::vector<Bits>& example = {}) const {
    return checked(forged, example).finding;
  }
  Checked checked(const Lemma& forged, const std::vector<Bits>& example = {}) const {
    CertificateWriter writer(*hex);
    add_lemma(writer, {well_formed(game), {}, {}});
    try {
      add_lemma(writer, forged);
    } catch (const Rejected&) {
      writer.lemma(forged, {});
    }
    return check_bytes(writer.claim_theorem(example), no_budget());
  }
  Finding steps(const std::vector<Step>& list) const { return lemma({{{}, truth}, {}, list}); }

  StrategyGraph graph(Player player, const std::vector<std::pair<Position, Move>>& nodes,
                      Objective objective = {}) const {
    StrategyGraph made(game, player, objective);
    for (const auto& [position, move] : nodes) made.add(position.words(), move);
    return made;
  }

  Finding outcome(const std::vector<StrategyGraph>& graphs, const Position& root) const {
    CertificateWriter writer(*hex);
    for (const StrategyGraph& one : graphs) writer.strategy(one);
    return check_bytes(writer.claim_outcome(root), no_budget()).finding;
  }

  Finding regions(const RegionStrategy& strategy, const Position& root, bool finite = true) const {
    CertificateWriter writer(*hex);
    if (finite) add_lemma(writer, {well_formed(game), {}, {}});
    // A path that joins the sides by b1 and a2 or b2, or by a1 and a2, is what makes an ending won.
    const Term cut = terms.witness(0, game.rules().graphs[0]->vertices);
    const std::vector<Step> list{{Kind::Cut, 0, {p[0]}}, {Kind::Define, 0, {cut}}};
    std::vector<Refutation> refutations;
    for (std::size_t batch = 0; strategy.batch_size > 0 && batch < strategy.batches(); ++batch) {
      try {
        const Lemma closed{batch_closed(game, strategy, batch), {}, list};
        refutations.push_back(refute(obligation(game, closed, {})).value_or(Refutation{}));
      } catch (const Rejected&) {
        refutations.emplace_back();
      }
    }
    writer.regions(strategy, root, list, refutations);
    return check_bytes(writer.claim_outcome(root), no_budget()).finding;
  }

  std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const Game& game = hex->game();
  Terms& terms = game.terms();
  std::vector<Term> p = game.rules().fields;
  std::vector<Term> start = game.constants(game.rules().start);
  Term truth = terms.boolean(true);
  Term x = terms.variable("x", 4);
  Term y = terms.variable("y", 4);
  Term zero = terms.number(4, 0);
};

std::string stealing(const std::string& name) {
  const std::unique_ptr<Ruleset> ruleset = named_game(name);
  CertificateWriter writer(*ruleset);
  prove_shipped("strategy-stealing", Solver::Cadical, no_budget(), writer);
  return writer.claim_theorem({});
}

}  // namespace

TEST_CASE_METHOD(Forgery, "only closed, witness-free statements become theorems") {
  CHECK(text_of(checked({{{x}, equal(x, x)}, {}, {}})).starts_with("For all x ⊆ cells:\n  x = x"));
  CHECK_FAILS(lemma({{{x}, equal(y, y)}, {}, {}}), "not closed");
  CHECK_FAILS(lemma({{{x, x}, truth}, {}, {}}), "distinct variables");
  CHECK_FAILS(lemma({{{zero}, truth}, {}, {}}), "distinct variables");
  CHECK_FAILS(lemma({{{x}, x | ~x}, {}, {}}), "not Boolean");

  // The fact about the witness would be a fact about every move.
  const Term best = terms.witness(0, 2);
  const Term legal = game.at(game.rules().legal, game.constants(at(1, 0, white)), best);
  const std::vector<Step> unfold{{Kind::Unfold, 0, game.constants(at(1, 0, white))}};
  CHECK_FAILS(lemma({{{}, legal}, {}, unfold}), "not closed");
  CHECK_FAILS(lemma({{{best}, legal}, {}, unfold}), "distinct variables");
}

TEST_CASE_METHOD(Forgery, "a witness is fresh") {
  // "The cut of step 0 is a cut for cells that depend on it" need have no solution.
  const Term own = extract(terms.witness(0, 6), 0, 4);
  CHECK_FAILS(steps({{Kind::Cut, 0, {own}}}), "not in scope");
  CHECK_FAILS(steps({{Kind::Define, 0, {terms.witness(1, 6)}}, {Kind::Cut, 0, {zero}}}), "scope");
  CHECK_FAILS(steps({{Kind::Cut, 0, {zero}}, {Kind::Define, 0, {terms.witness(0, 5)}}}), "scope");
  CHECK_FAILS(steps({{Kind::Define, 0, {x}}}), "not in scope");
  CHECK_NOTHROW(steps({{Kind::Cut, 0, {zero}}, {Kind::Cut, 0, {own}}}));
}

TEST_CASE_METHOD(Forgery, "induction needs a smaller measure, over the lemma's own variables") {
  const Formula all_empty{{x}, is_zero(x)};
  const Term smaller = operation(Op::ShiftRight, {x, truth});
  CHECK_FAILS(lemma({all_empty, {}, {{Kind::Induct, 0, {x}}}}), "needs a measure");
  CHECK_FAILS(lemma({all_empty, x, {{Kind::Induct, 0, {x}}}}), no_refutation);
  CHECK_FAILS(lemma({all_empty, x, {{Kind::Induct, 0, {smaller}}}}), no_refutation);
  CHECK_FAILS(lemma({all_empty, y, {{Kind::Induct, 0, {x}}}}), "lemma's own variables");
  CHECK_FAILS(lemma({all_empty, terms.witness(0, 6), {{Kind::Cut, 0, {x}}}}), "own variables");
  CHECK_FAILS(lemma({all_empty, x, {{Kind::Induct, 0, {x, x}}}}), "wrong number of arguments");
  CHECK_FAILS(lemma({all_empty, x, {{Kind::Induct, 0, {truth}}}}), "wrong width");
  // Substituting one variable after the other would turn the hypothesis into y < y, or x < x.
  CHECK_FAILS(lemma({{{x, y}, less(x, y) | less(y, x)}, x, {{Kind::Induct, 0, {y, x}}}}),
              no_refutation);
}

TEST_CASE_METHOD(Forgery, "a lemma uses only earlier formulas") {
  CHECK_FAILS(lemma({{{}, ~truth}, {}, {{Kind::Use, 1, {}}}}), "earlier lemma");
  CHECK_FAILS(steps({{Kind::Use, std::size_t{1} << 32U, {}}}), "earlier lemma");
  CHECK_FAILS(steps({{Kind::Use, 0, start}}), "wrong number of arguments");
  CertificateWriter writer(*hex);
  writer.strategy(graph(black, {}));
  writer.lemma({{{}, ~truth}, {}, {{Kind::Use, 0, {}}}}, {});
  CHECK_FAILS(check_bytes(writer.claim_theorem({}), no_budget()), "earlier lemma");
}

TEST_CASE_METHOD(Forgery, "steps must name what the game has") {
  CHECK_FAILS(steps({{Kind::Unfold, 2, start}}), "third player");
  CHECK_FAILS(steps({{Kind::Unfold, 0, {zero}}}), "wrong number of arguments");
  CHECK_FAILS(steps({{Kind::Try, 0, {}}}), "needs a position and a move");
  CHECK_FAILS(steps({{Kind::Path, 3, {zero}}}), "graph that the game lacks");
  CHECK_FAILS(steps({{Kind::Path, 0, {}}}), "wrong number of arguments");
  CHECK_FAILS(steps({{Kind::ByCut, 0, {zero}}}), "wrong number of arguments");
  CHECK_FAILS(steps({{Kind::ByCut, 0, {zero, zero}}}), "one bit for each vertex");
  CHECK_FAILS(steps({{Kind::ByPath, 0, {zero, zero}}}), "one bit for each edge");
  CHECK_FAILS(steps({{static_cast<Kind>(10), 0, {}}}), "unknown step");
  const Term odd = game.win(black, std::vector{zero, zero, zero});
  CHECK_FAILS(lemma({{{}, odd | ~odd}, {}, {}}), "not a position");
}

TEST_CASE_METHOD(Forgery, "Win is not unfolded before the game is proved well formed") {
  std::vector<Term> play = start;
  play.push_back(terms.number(2, 0));
  for (const Step& step : {Step{Kind::Unfold, 0, start}, Step{Kind::Try, 0, play}}) {
    CertificateWriter writer(*hex);
    add_lemma(writer, {{well_formed(game).variables, truth}, {}, {}});
    add_lemma(writer, {{{}, truth}, {}, {step}});
    CHECK_FAILS(check_bytes(writer.claim_theorem({}), no_budget()), "before the game is proved");
  }
}

TEST_CASE_METHOD(Forgery,
                 "no step speaks of an invalid position, an illegal move or an ending's moves") {
  const auto wins = [&](Player player, const Position& position, std::vector<Step> list) {
    for (const Step& step : std::vector(list)) {
      if (step.kind == Kind::Unfold) list.push_back({Kind::Cut, 0, {step.args[0]}});
    }
    return lemma({{{}, game.win(player, game.constants(position))}, {}, list});
  };
  const auto unfold = [&](const Position& position) {
    return Step{Kind::Unfold, 0, game.constants(position)};
  };
  const auto attempt = [&](const Position& position, Word move) {
    Step step{Kind::Try, 0, game.constants(position)};
    step.args.push_back(terms.number(2, move));
    return step;
  };
  const Position last = at(1, 10, black);
  const Finding honest = wins(black, last, {attempt(last, 2), unfold(at(5, 10, white))});
  CHECK(honest.outcome() == Outcome::Win);
  CHECK(honest.rests_on() == Bases{Basis::Induction, Basis::PathsAndCuts});
  CHECK_FAILS(wins(black, at(15, 15, black), {unfold(at(15, 15, black))}), no_refutation);
  const Position lost = at(3, 12, black);
  CHECK_FAILS(wins(black, lost, {attempt(lost, 2), unfold(at(7, 12, white))}), no_refutation);
  // One bad move of the opponent proves nothing.
  const Position theirs = at(1, 2, white);
  CHECK_FAILS(wins(black, theirs, {attempt(theirs, 3), attempt(last, 2), unfold(at(5, 10, white))}),
              no_refutation);
}

TEST_CASE_METHOD(Forgery, "congruence joins only atoms of one predicate") {
  const auto same = [&](Term a, Term b) { return lemma({{{}, equal(a, b)}, {}, {}}); };
  const std::vector<const Graph*>& graphs = game.rules().graphs;
  CHECK_NOTHROW(same(connected(graphs[0], zero), connected(graphs[0], ~~zero)));
  CHECK_FAILS(same(connected(graphs[0], zero), connected(graphs[0], ~zero)), no_refutation);
  CHECK_FAILS(same(connected(graphs[0], zero), connected(graphs[1], zero)), no_refutation);
  CHECK_FAILS(same(game.win(black, start), game.win(white, start)), no_refutation);
  CHECK_FAILS(same(game.win(black, start), connected(graphs[0], zero)), no_refutation);
  CHECK_FAILS(same(game.win(black, start), game.win(black, game.constants(at(0, 0, white)))),
              no_refutation);
  std::vector<Term> atoms;
  for (Word word = 0; word < 513; ++word) {
    const Term cells = extract(terms.number(10, word), 0, 4);
    atoms.push_back(connected(graphs[word % 2], cells));
  }
  CHECK_FAILS(steps({{Kind::Define, 0, atoms}}), "atoms in a lemma");
}

TEST_CASE_METHOD(Forgery, "a refutation of one statement does not prove another") {
  const Lemma honest{{{x}, equal(x & x, x)}, {}, {}};
  CertificateWriter writer(*hex);
  writer.lemma({{{x}, equal(x & ~x, x)}, {}, {}}, refute(obligation(game, honest, {})).value());
  CHECK_FAILS(check_bytes(writer.claim_theorem({}), no_budget()), "LRAT");
}

TEST_CASE_METHOD(Forgery, "an example must meet the hypotheses") {
  const Lemma some{{{x}, implies(~is_zero(x), truth)}, {}, {}};
  CHECK_THAT(text_of(checked(some, {Bits::of(4, 1)})), WINPROOF_CONTAINS("hold at x = {a1}"));
  CHECK_FAILS(lemma(some, {Bits(4)}), "does not meet");
  CHECK_FAILS(lemma({{{x}, truth}, {}, {}}, {Bits(4)}), "does not meet");
  const Lemma winning{{p, implies(game.win(white, p), truth)}, {}, {}};
  CHECK_NOTHROW(lemma(winning, game.split(at(0, 0, white))));
  CHECK_FAILS(lemma(winning, game.split(at(0, 0, black))), "does not meet");
  CHECK_FAILS(lemma(winning, game.split(at(1, 15, black))), "does not meet");
}

TEST_CASE_METHOD(Forgery, "the checker enumerates the opponent's moves itself") {
  // Black has b1, White a1, and White is to move: Black answers a2 with b2, and b2 with a2.
  const Position root = at(2, 1, white);
  const std::pair<Position, Move> after_a2{at(2, 5, black), 3};
  const std::pair<Position, Move> after_b2{at(2, 9, black), 2};
  const auto with = [&](const std::vector<std::pair<Position, Move>>& nodes) {
    return outcome({graph(black, nodes)}, root);
  };
  CHECK(with({after_a2, after_b2, {root, 0}}).outcome() == Outcome::Loss);
  CHECK_FAILS(with({after_a2, {root, 2}}), "leaves the strategy");
  CHECK_FAILS(with({after_b2, {root, 3}}), "leaves the strategy");
  CHECK_FAILS(with({after_a2, {root, 0}, after_b2}), "leaves the strategy");
  CHECK_FAILS(with({after_a2, after_b2}), "do not decide");
  CHECK_FAILS(with({{at(2, 5, black), 2}}), "illegal");
  // Bit 67 of one node's legal moves would be bit 3 of the next node's.
  CHECK_FAILS(with({{at(2, 5, black), 67}, {at(1, 6, black), 3}}), "illegal");
  CHECK_FAILS(with({{at(3, 12, black), 0}}), "bad ending");
  CHECK_FAILS(with({{at(7, 9, black), 0}}), "invalid position");
  CHECK_FAILS(with({{at(1, 6, black), 3}}), "leaves the strategy");

  SECTION("earlier theorems count for the same player, and as strong an objective") {
    const StrategyGraph top = graph(black, {{root, 0}});
    const Objective weak{Objective::Result::NotLose};
    CHECK_NOTHROW(outcome({graph(black, {after_a2, after_b2}), top}, root));
    CHECK_FAILS(outcome({graph(black, {after_a2, after_b2}, weak), top}, root), "leaves the");
    CHECK_FAILS(outcome({graph(black, {after_a2, after_b2}), graph(white, {{root, 2}})}, root),
                "leaves the strategy");
  }
}

TEST_CASE_METHOD(Forgery, "not losing is neither a win nor a draw") {
  const Position last = at(2, 5, black);
  const StrategyGraph safe = graph(black, {{last, 3}}, {Objective::Result::NotLose});
  CHECK_FAILS(outcome({safe}, last), "do not decide");
  CHECK_FAILS(outcome({safe, graph(white, {{last, 0}}, {Objective::Result::Any})}, last),
              "do not decide");
}

TEST_CASE_METHOD(Forgery, "a theorem that a player does not win gives no outcome") {
  const std::vector<Term> lost = game.constants(at(3, 12, black));
  const Step parted{Kind::ByCut, 0, {lost[0], terms.number(6, 0b010011)}};
  const Finding finding =
      lemma({{{}, ~game.win(black, lost)}, {}, {{Kind::Unfold, 0, lost}, parted}});
  CHECK(!finding.outcome());
}

TEST_CASE_METHOD(Forgery, "every legal move must be decided") {
  CertificateWriter writer(*hex);
  Minimax(*hex, no_budget()).certify(game.rules().start, false, writer);
  CHECK_FAILS(check_bytes(writer.claim_moves(game.rules().start), no_budget()), "decide the move");
}

TEST_CASE_METHOD(Forgery, "regions must be closed, and hold the root") {
  // Black has b1, and the pair a2, b2. Each region fixes only what it must.
  const Position root = at(2, 1, white);
  const auto region = [&](Word blacks, Word not_whites, Move key, std::vector<std::size_t> exits) {
    return Region{Bits::of(9, blacks | not_whites << 4U), Bits::of(9, blacks), key, exits};
  };
  const auto to_move = [&](Region part) {
    part.mask.set(8);
    part.value.set(8);
    return part;
  };
  RegionStrategy strategy{black, 2, {region(6, 0, 0, {0}), region(10, 0, 0, {1})}};
  strategy.regions.push_back(to_move(region(2, 4, 2, {0})));
  strategy.regions.push_back(to_move(region(2, 8, 3, {1})));
  for (const std::size_t i : {2U, 3U}) strategy.regions[i].mask.set(strategy.regions[i].key);
  strategy.regions.push_back({Bits::of(9, 511), root, 0, {2, 3}});
  CHECK(regions(strategy, root).outcome() == Outcome::Loss);
  CHECK(regions(strategy, root).rests_on().contains(Basis::Regions));
  CHECK_FAILS(regions(strategy, root, false), "before the game is proved well formed");
  CHECK_FAILS(regions(strategy, at(2, 4, white)), "root is not");
  CHECK_FAILS(regions({black, 1, {strategy.regions[0]}}, at(6, 2, white)), "root is not");
  CHECK_FAILS(regions({black, 1, {}}, root), "is empty");
  CHECK_FAILS(regions({black, 2, strategy.regions, true}, root), "do not decide");
  CHECK_FAILS(regions({black, 0, strategy.regions}, root), "is empty");

  SECTION("a reply is left out") { strategy.regions[4].exits = {2}; }
  SECTION("the key is played for the opponent") {
    strategy.regions[4] = {Bits::of(9, 511), root, 3, {2}};
  }
  SECTION("the key is illegal") {
    strategy.regions[2] = {Bits::of(9, 511), at(2, 9, black), 3, {1}};
  }
  SECTION("an ending is lost") { strategy.regions[0] = region(2, 0, 0, {0}); }
  SECTION("the other player claims it") { strategy.player = white; }
  SECTION("the other player claims not to lose") {
    strategy.player = white;
    strategy.draw_suffices = true;
  }
  CHECK_FAILS(regions(strategy, root), no_refutation);
  strategy.regions[0].exits = {5};
  CHECK_FAILS(regions(strategy, root), "exit is not a region");
}

TEST_CASE("pins compare the rules, the position, the statement and the outcome") {
  const std::string certificate = stealing("hex:2");
  const auto pinned = [&](const GameRequest& request) {
    const LoadedGame game = load_game(request);
    check_bytes(certificate, no_budget(), {{.game = &game}});
  };
  CHECK_NOTHROW(pinned({"HEX:2x2", {}}));
  for (const char* other : {"hex:3", "square:2", "hex:4x1", "hex:1x4"}) {
    CHECK_FAILS(pinned({other, {}}), "another game");
  }
  CHECK_FAILS(pinned({"hex:2", {{"moves", "a1"}}}), "another position");
  CHECK_FAILS(pinned({"hex:2", {{"to-move", "second"}}}), "another position");

  const auto expecting = [&](Outcome outcome) {
    check_bytes(certificate, no_budget(), {{.expect = outcome}});
  };
  CHECK_NOTHROW(expecting(Outcome::Win));
  CHECK_FAILS(expecting(Outcome::Loss), "the outcome is win");

  const auto stating = [&](const std::string& text) {
    check_bytes(certificate, no_budget(), {{.statement = ScriptText{"pin.proof", text, false}}});
  };
  CHECK_NOTHROW(stating("(define p start) (theorem renamed () (win first p))"));
  CHECK_FAILS(stating("(theorem strategy-stealing () (win second start))"), "another statement");
  CHECK_FAILS(stating("(theorem t ((x Bool)) (win first start))"), "another statement");
  CHECK_FAILS(stating("(lemma t () (win first start)) (theorem u () true)"), "another statement");
}

TEST_CASE_METHOD(Forgery, "a pin fails where the certificate says nothing of the kind") {
  CertificateWriter formula(*hex);
  add_lemma(formula, {{{x, y}, implies(less(x, y), ~less(y, x))}, {}, {}});
  const std::string order = formula.claim_theorem({});
  CHECK_FAILS(check_bytes(order, no_budget(), {{.expect = Outcome::Win}}), "gives no outcome");
  const auto stating = [&](const std::string& certificate, const std::string& variables) {
    const std::string text = "(theorem t " + variables + " (=> (< a b) (not (< b a))))";
    check_bytes(certificate, no_budget(), {{.statement = ScriptText{"pin.proof", text, false}}});
  };
  CHECK_NOTHROW(stating(order, "((a Cells) (b Cells))"));
  CHECK_FAILS(stating(order, "((a Move) (b Move))"), "another statement");

  CertificateWriter solved(*hex);
  Minimax(*hex, no_budget()).certify(game.rules().start, false, solved);
  CHECK_FAILS(stating(solved.claim_outcome(game.rules().start), "((a Cells) (b Cells))"),
              "another statement");
}

TEST_CASE_METHOD(Forgery, "pinned rules differ if any one rule does") {
  const auto pinned = [&](auto change) {
    GameRules rules = game.rules();
    rules.move_count.reset();
    change(rules);
    pin_rules(game, Game(rules));
  };
  using R = GameRules&;
  CHECK_NOTHROW(pinned([](R r) { r.rank = ~r.rank; }));
  for (const auto rule :
       {&GameRules::valid, &GameRules::first_to_move, &GameRules::over, &GameRules::legal}) {
    CHECK_FAILS(pinned([&](R r) { r.*rule = ~(r.*rule); }), "rules differ");
  }
  CHECK_FAILS(pinned([](R r) { r.won[0] = r.over; }), "rules differ");
  CHECK_FAILS(pinned([](R r) { r.won[1] = r.over; }), "rules differ");
  CHECK_FAILS(pinned([](R r) { r.next[2] = r.over; }), "rules differ");
  CHECK_FAILS(pinned([](R r) { r.score.fill(r.over); }), "rules differ");
}

}  // namespace winproof::testing

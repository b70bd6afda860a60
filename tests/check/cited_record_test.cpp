// Each side condition of a strategy that cites lemmas, with a forgery that it alone stops.
#include "trusted/check/cited_record.hpp"

#include "emit/cited_writer.hpp"
#include "prove/prover.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing::cited {
namespace {

// Take one or two of n counters, and the last to take wins. A heap of 7 is invalid. Move 2 is never
// legal, and `spare` changes nothing.
constexpr const char* counters_rules = R"(
  (position (n (_ BitVec 3)) (t Bool) (spare Bool)) (moves m 3)
  (start 4 true false) (valid (< n 7)) (first-to-move t) (over (= n 0)) (rank n)
  (legal (and (< m 2) (< m n))) (next (bvsub n 1 ((_ zero_extend 1) m)) (not t) spare)
  (first-wins (not t)) (second-wins t))";

constexpr const char* counters_lemmas = R"(
  (import finiteness)
  (lemma solved ((p Position))
    (=> (valid p) (and (= (win first p) (= p.t (distinct (mod p.n 3) 0)))
                       (distinct (win first p) (win second p))))
    (measure p.n)
    (for ((player 0 2))
      (unfold c player p) (induct (next p c))
      (for ((m 0 2)) (try player p m) (induct (next p m)))))
  (lemma leaf ((p Position)) (=> (and (not p.t) (= p.n 3)) (win first p)) (use solved p))
  (lemma flip ((p Position))
    (=> (valid p) (=> (win first p.n p.t (not p.spare)) (win first p)))
    (use solved p) (use solved p.n p.t (not p.spare)))
  (lemma swap ((p Position))
    (=> (valid p) (=> (win first p.n (not p.t) p.spare) (win second p)))
    (use solved p) (use solved p.n (not p.t) p.spare))
  (lemma fewer ((p Position) (k (_ BitVec 3)))
    (=> (and (valid p) (< k 4) (= p.n (bvadd k 3))) (=> (win first k p.t p.spare) (win first p)))
    (use solved p) (use solved k p.t p.spare))
  (lemma safe ((p Position)) (=> (and (not p.t) (= p.n 3)) (not (win second p))) (use solved p))
  (lemma both ((p Position))
    (=> (= p.n 7) (=> (win first p) (=> (not (win first p)) (win first p)))))
  (lemma hidden ((p Position)) (=> (win first p) (win first p)))
  (lemma elsewhere ((p Position))
    (=> (and (not p.t) (= p.n 3)) (win first p.n p.t (not p.spare)))
    (use solved p.n p.t (not p.spare)))
  (lemma bare ((p Position)) (= (win first p) (win first p))))";

enum TheoremNumber : std::size_t {
  Finiteness,
  Solved,
  Leaf,
  Flip,
  Swap,
  Fewer,
  Safe,
  Both,
  Hidden,
  Elsewhere,
  Bare,
  NotProved
};

constexpr Aim first_wins{Player::First, false};
constexpr Aim second_wins{Player::Second, false};
constexpr Aim first_holds{Player::First, true};
constexpr Word first_moves = 8;  // added to the number of counters

constexpr std::uint64_t wait = wait_code;
constexpr std::uint64_t rules = rules_code;
constexpr std::uint64_t cite = first_lemma_code;  // the first of the list

const Ruleset& counters() {
  static const auto ruleset = load_ruleset({"game", "", counters_rules, {}, ""});
  return *ruleset;
}

// The first bytes of a certificate, which prove all the lemmas.
const std::string& lemma_records() {
  static const std::string body = [] {
    CertificateWriter writer(counters());
    const auto lemmas = expand_script({"test.proof", counters_lemmas, false}, counters());
    REQUIRE(!prove_lemmas(lemmas, Solver::Cadical, no_budget(), writer));
    return unseal(writer.begin_claim(Record::CitingStrategy).finish());
  }();
  return body;
}

// Each number is below 128, and so is one byte: a reason, or a value for the lemma before it.
std::string record(const std::vector<std::size_t>& lemmas, Aim aim, Word root,
                   const std::vector<std::uint64_t>& reasons) {
  std::string bytes(1, static_cast<char>(lemmas.size()));
  for (const std::size_t lemma : lemmas) bytes += static_cast<char>(lemma);
  for (const Aim each : all_aims) {
    bytes += each == aim ? std::string{1, static_cast<char>(root)} : std::string(1, 0);
  }
  for (const std::uint64_t reason : reasons) bytes += static_cast<char>(reason);
  return bytes + 'o' + static_cast<char>(root);
}

Checked check_format_2(const std::string& body) {
  Packer out;
  out.use_format_2();
  for (const char byte : body) out.byte(static_cast<std::uint8_t>(byte));
  return check_bytes(out.finish(), no_budget(), {.pins = {}, .keep_evidence = true});
}

Checked offer(const std::vector<std::size_t>& lemmas, Aim aim, Word root,
              const std::vector<std::uint64_t>& reasons) {
  return check_format_2(lemma_records() + record(lemmas, aim, root, reasons));
}

bool proves(const Checked& checked, Aim aim, Word root) {
  const Forces& forces = *checked.theorems.back().as<Forces>();
  const bool cites = !std::get<CitedEvidence>(checked.evidence.back())->lemmas.empty();
  return checked.theorems.back().rests_on().contains(Basis::CitedLemmas) &&
         checked.theorems.back().rests_on().contains(Basis::Induction) == cites &&
         forces.player == aim.player && forces.objective.result == aim.objective().result &&
         forces.objective.own_score_at_least == 0 && forces.positions->size() == 1 &&
         forces.positions->row(0)[0] == root;
}

}  // namespace

TEST_CASE("a strategy may cite a leaf, a symmetry, a colour swap and a dominance") {
  const std::uint64_t take_one = cite + 1;
  CHECK(proves(offer({Leaf}, first_wins, 4 + first_moves, {wait, take_one, cite}), first_wins, 12));
  CHECK(proves(offer({Flip, Leaf}, first_wins, 3, {cite, cite + 1}), first_wins, 3));
  CHECK(
      proves(offer({Swap, Leaf}, second_wins, 3 + first_moves, {cite, cite + 1}), second_wins, 11));
  const Checked twice = offer({Fewer}, first_wins, 6, {cite, 3, cite, 0, rules});
  CHECK(proves(twice, first_wins, 6));
  CHECK(std::get<CitedEvidence>(twice.evidence.back())->uses == std::vector<std::uint64_t>{2});
}

TEST_CASE("equal subgoals of a round are one goal") {
  // From 3 the replies leave 2 and then 1, and both answers leave 0.
  CHECK(proves(offer({}, first_wins, 3, {rules, cite + 1, cite, rules}), first_wins, 3));
}

TEST_CASE("no goal may lean on itself, or stay open") {
  CHECK_FAILS(offer({Flip}, first_wins, 3 + first_moves, {cite, cite}), "move is illegal");
  CHECK_FAILS(offer({}, first_wins, 3 + first_moves, {wait}), "move is illegal");
  const std::string cycle = record({Flip}, first_wins, 3 + first_moves, {cite, cite});
  CHECK_FAILS(check_format_2(lemma_records() + cycle.substr(0, cycle.size() - 2)), "ends too soon");
}

TEST_CASE("a cited lemma must hold, at a valid position, and conclude the goal's aim") {
  CHECK_FAILS(offer({Leaf}, first_wins, 2, {cite}), "hypothesis of a cited lemma is false");
  CHECK_FAILS(offer({Fewer}, first_wins, 5, {cite, 0, rules}), "hypothesis of a cited lemma");
  CHECK_FAILS(offer({Fewer}, first_wins, 3, {cite, 8, rules}), "does not fit its width");
  CHECK_FAILS(offer({Both}, first_wins, 7, {cite}), "invalid position");
  CHECK_FAILS(offer({Leaf}, second_wins, 3, {cite}), "concludes another aim");
  CHECK_FAILS(offer({Safe}, first_wins, 3, {cite}), "concludes another aim");
  // These two are sound, and fall short only of the claim.
  CHECK_FAILS(offer({Safe}, first_holds, 3, {cite}), "do not decide");
  CHECK_FAILS(offer({Leaf}, first_holds, 3, {cite}), "do not decide");
}

TEST_CASE("a premise must be proved, with its own aim") {
  CHECK_FAILS(offer({Swap}, second_wins, 0, {cite, rules}), "bad ending");
  CHECK(proves(offer({Swap}, second_wins, first_moves, {cite, rules}), second_wins, first_moves));
}

TEST_CASE("only a proved lemma of the right form can be cited") {
  CHECK_FAILS(offer({NotProved}, first_wins, 0, {rules}), "not yet proved");
  CHECK_FAILS(offer({Bare}, first_wins, 0, {rules}), "no implication");
  CHECK_FAILS(offer({Solved}, first_wins, 0, {rules}), "neither Win nor its negation");
  CHECK_FAILS(offer({Hidden}, first_wins, 0, {rules}), "a Win atom");
  CHECK_FAILS(offer({Elsewhere}, first_wins, 0, {rules}), "its first variables");
  std::string two = record({}, first_wins, 0, {rules});
  two = two.substr(0, two.size() - 2) + 'C' + record({NotProved}, first_wins, 0, {rules});
  CHECK_FAILS(check_format_2(lemma_records() + two), "wrong kind of theorem");
}

TEST_CASE("a conjunction or a disjunction is not read as an implication") {
  const Game& game = counters().game();
  const std::vector<Term>& p = game.rules().fields;
  const Term wins = game.win(Player::First, p);
  CHECK_FAILS(Citation(game, {p, ~p[1] & wins}), "no implication");
  CHECK_FAILS(Citation(game, {p, (p[1] ^ p[2]) | wins}), "no implication");
}

TEST_CASE("premises, cited lemmas and the codes of reasons have limits") {
  const Checked checked = offer({}, first_wins, 0, {rules});
  const Game& game = checked.ruleset->game();
  const std::vector<Term>& p = game.rules().fields;
  const Term wins = game.win(Player::First, p);
  Term chain = wins;
  for (int i = 0; i <= 512; ++i) chain = implies(wins, chain);
  CHECK_THROWS_AS(Citation(game, {p, implies(p[1], chain)}), LimitReached);
  const std::vector<std::size_t> many(1U << 13U, Leaf);
  CHECK_THROWS_AS(CitingStrategyRule(game, checked.theorems, many), LimitReached);
  CHECK_FAILS(offer({}, first_wins, 0, {0x80, 0x80, 0x80, 0x80, 0x08}), "a move is too large");
}

TEST_CASE("the move after the last is illegal, also where the moves fill a word") {
  const auto ruleset = load_ruleset({"game",
                                     "",
                                     R"(
    (position (done Bool)) (moves m 64) (start false) (first-to-move true) (over done)
    (rank (not done)) (legal true) (next true) (first-wins true) (second-wins false))",
                                     {},
                                     ""});
  const Game& game = ruleset->game();
  const std::vector theorems{prove(game, {well_formed(game), {}, {}})};
  Goals roots = no_goals(game);
  roots[0].insert(std::vector<Word>{0});
  const auto playing = [&](Move move) {
    return CitingStrategyRule(game, theorems, {}).prove(roots, [&](Aim, std::span<const Word> at) {
      return Reasons{{{at[0] == 0 ? Reason::Kind::Play : Reason::Kind::Rules, move}}, {}};
    });
  };
  CHECK(playing(63).size() == 1);
  CHECK_FAILS(playing(64), "move is illegal");
}

TEST_CASE("moves and endings follow the rules") {
  CHECK_FAILS(offer({}, first_wins, first_moves, {rules}), "bad ending");
  CHECK_FAILS(offer({}, first_wins, 1 + first_moves, {rules, rules}), "gives no move");
  CHECK_FAILS(offer({}, first_wins, 2, {cite, cite, rules}), "out of turn");
  CHECK_FAILS(offer({}, first_wins, first_moves, {cite}), "out of turn");
  CHECK_FAILS(offer({}, first_wins, 3 + first_moves, {cite + 2, rules}), "move is illegal");
  CHECK_FAILS(offer({}, first_wins, 1 + first_moves, {cite + 64, rules}), "move is illegal");
}

TEST_CASE("the record needs format 2, distinct roots and a well-formed game") {
  const std::string honest = record({}, first_wins, 0, {rules});
  CHECK(proves(check_format_2(lemma_records() + honest), first_wins, 0));
  CHECK_FAILS(check_bytes(seal(lemma_records() + honest), no_budget()), "format 1 has no");
  CHECK_FAILS(check_format_2(lemma_records() + std::string{0, 2, 0, 0}), "a root twice");

  CertificateWriter writer(counters());
  Goals roots = no_goals(counters().game());
  roots[0].insert(std::vector<Word>{0});
  pack_reason(begin_cited_strategy(writer, {}, roots), 0, {Reason::Kind::Rules});
  CHECK_FAILS(check_bytes(writer.claim_outcome(roots[0].at(0)), no_budget()), "well formed");
}

TEST_CASE("the kernel does not rely on the reader of reasons") {
  const Checked checked = offer({}, first_wins, 0, {rules});
  const Game& game = checked.ruleset->game();
  const std::vector<std::size_t> lemmas{Fewer};
  const CitingStrategyRule rule(game, checked.theorems, lemmas);
  Goals roots = no_goals(game);
  roots[0].insert(std::vector<Word>{3});
  const auto with = [&](const Reasons& reasons) {
    return rule.prove(roots, [&](Aim, std::span<const Word>) { return reasons; });
  };
  CHECK_FAILS(with({}), "lacks its reason");
  CHECK_FAILS(with({{{Reason::Kind::Cite, 1}}, {0}}), "does not list");
  CHECK_FAILS(with({{{Reason::Kind::Cite, 0}}, {}}), "lacks its values");
  roots[1] = PositionSet(64);
  CHECK_FAILS(with({}), "does not fit the game");
  CHECK_FAILS(CitingStrategyRule(named_game("hex:2")->game(), checked.theorems, lemmas),
              "well formed");
}

TEST_CASE("a lemma may cite only a position that a strategy has solved, with that aim") {
  const Game& game = counters().game();
  const Checked checked = offer({}, first_wins, 0, {rules});
  const Game& own = checked.ruleset->game();
  const auto cites = [&](const Game& in, std::span<const Theorem> earlier, std::size_t aim,
                         const std::vector<Term>& p) {
    const Term said = all_aims[aim % 4].term(in, p);
    std::vector<Term> variables;
    std::ranges::copy_if(p, std::back_inserter(variables), [](Term t) { return t->is_free(); });
    return prove(in, {{variables, said}, {}, {{Step::Kind::Solved, aim, p}}}, earlier);
  };
  const std::vector<Term> solved = own.constants(Bits::of(5, 0));
  CHECK(cites(own, checked.theorems, 0, solved).rests_on().contains(Basis::CitedLemmas));
  CHECK_NOTHROW(cites(own, checked.theorems, first_holds.number(), solved));
  CHECK_FAILS(cites(own, checked.theorems, 1, solved), "no strategy has solved");
  CHECK_FAILS(cites(own, checked.theorems, 4, solved), "fifth aim");
  CHECK_FAILS(cites(own, checked.theorems, 0, own.constants(Bits::of(5, 1))), "no strategy has");
  CHECK_FAILS(cites(own, checked.theorems, 0, own.rules().fields), "not constant");
  CHECK_FAILS(cites(own, std::span(checked.theorems).last(1), 0, solved), "well formed");
  CHECK_FAILS(cites(game, checked.theorems, 0, game.constants(Bits::of(5, 0))), "another game");

  StrategyGraph holds(own, Player::First, first_holds.objective());
  holds.add(std::vector<Word>{0});
  const std::vector weak{checked.theorems[Finiteness], StrategyRule(own).prove(holds, {})};
  CHECK_FAILS(cites(own, weak, 0, solved), "no strategy has solved");
}

TEST_CASE("the step that cites a solved position needs format 2") {
  CertificateWriter writer(counters());
  const std::vector<Term> p = counters().game().constants(Bits::of(5, 0));
  writer.lemma({{{}, counters().game().win(Player::First, p)}, {}, {{Step::Kind::Solved, 0, p}}},
               {});
  const std::string file = writer.claim_theorem({});
  CHECK_FAILS(check_bytes(file, no_budget()), "no strategy has solved");
  CHECK_FAILS(check_bytes(seal(unseal(file)), no_budget()), "unknown step");
}

}  // namespace winproof::testing::cited

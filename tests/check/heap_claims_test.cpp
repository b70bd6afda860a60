// Claims about heaps that are malformed, or that the theorems before them do not support.
#include "prove/heaps/closed_form_proof.hpp"
#include "search/impartial/labeller.hpp"
#include "support/bytes.hpp"
#include "support/catch.hpp"
#include "trusted/kernel/claims/claim_rule.hpp"
#include "trusted/kernel/heaps/heap_formula.hpp"

namespace winproof::testing {
namespace {

const GameRequest take_one{"subtract:1", {{"heaps", "1"}}};

std::string table_of(std::uint64_t heaps) { return leb128({'N', heaps, 0, 0, 0, 0}); }

Finding claim_by_table(const Ruleset& ruleset, const Position& position) {
  return check_body(game_bytes(ruleset) + table_of(40) + "o" + position_bytes(position)).finding;
}

}  // namespace

TEST_CASE("records about heaps need their kind of game") {
  CHECK_FAILS(check_records({"hex:1", {}}, {'N', 1, 0, 0, 0, 0}), "not a heap game");
  CHECK_FAILS(check_records({"hex:1", {}}, {'h', 0, 0}), "not a heap game");
  CHECK_FAILS(check_records(take_one, {'h', 3}), "not a graph of moves");
}

TEST_CASE("malformed records about heaps are rejected") {
  const std::vector<std::pair<Numbers, std::string>> table{
      {{'N', 1, std::uint64_t{1} << 32U}, "mask is too large"},
      {{'N', 1, 0, 2}, "neither 0 nor 1"},
      {{'N', 1, 0, 0, 2}, "neither 0 nor 1"},
      {{'h', 4}, "unknown kind of claim"},
      {{'h', 2, 2}, "unknown kind of closed form"},
      {{'h', 2, 0, 901}, "too many heaps"},
      {{'h', 2, 0, 0, 1, 1, '0'}, "has no heaps"},
      {{'p', 0}, "has no row"},
      {{'p', 1, 901}, "too many heaps"},
      {{'p', 1, 0, 0, 0}, "has no heap"},
      {{'N', 2, 0, 0, 0, 0, 'p', 1, 1, 1, 3}, "unknown outcome"},
      {{'N', 2, 0, 0, 0, 0, 'p', 1, 1, 1, 0, 2}, "one nim value at most"}};
  for (const auto& [records, cause] : table) CHECK_FAILS(check_records(take_one, records), cause);
}

TEST_CASE("a table decides only valid positions, with no spare heap") {
  const auto [beside, start, named] =
      load_game({"subtract:1-3", {{"heaps", "4"}, {"nim-heap", ""}}});
  CHECK(claim_by_table(*beside, start).outcome() == Outcome::Loss);
  CHECK_FAILS(claim_by_table(*beside, heap_game_of(beside->game()).with_spare_heap(start, 1)),
              "do not decide the claimed position");
  CHECK_FAILS(check_body(game_bytes(*beside) + "o" + position_bytes(start)),
              "do not decide the claimed position");

  const LoadedGame kayles = load_game({"octal:.77", {{"heaps", "5"}}});
  Position overfull = kayles.position;
  for (std::size_t bit = 0; bit < overfull.width(); ++bit) overfull.set(bit);
  CHECK_FAILS(claim_by_table(*kayles.ruleset, overfull), "position is not valid");
}

TEST_CASE("labels give no nim values") {
  const LoadedGame game = load_game(take_one);
  const HeapRuleset& heaps = *as_heap_game(*game.ruleset);
  Labeller labeller(heaps, no_budget());
  for (const Word heap : {0U, 1U}) labeller.keep(heaps.model().position_of({heap}).value());
  CertificateWriter writer(heaps);
  labeller.write(writer);
  const std::string labels = body_so_far(writer);
  CHECK_NOTHROW(check_body(labels + leb128({'h', 2, 0, 1, 1, 4}) + "1-h1"));
  CHECK_FAILS(check_body(labels + leb128({'h', 2, 1, 1, 1, 1}) + "0"), "do not give a nim value");
  CHECK_FAILS(check_body(labels + leb128({'h', 0, 1})), "do not give a heap's nim value");
}

TEST_CASE("a nim value is the size of a spare heap that makes the mover lose") {
  const auto [cram, start, named] = load_game({"cram:4x1", {}});
  const ImpartialRuleset& game = *describe(*cram).impartial;
  const auto nim_value = [&game, &position = start](const Numbers& spare_heaps, Word claimed = 0) {
    Labeller labeller(game, no_budget());
    for (const Word size : spare_heaps) labeller.keep(game.model().with_spare_heap(position, size));
    CertificateWriter writer(game);
    labeller.write(writer);
    const std::string bytes = writer.claim_outcome(game.model().with_spare_heap(position, claimed));
    return check_bytes(bytes, no_budget()).finding.solved()->nim_value;
  };
  CHECK(!nim_value({0, 1}));
  CHECK(nim_value({0, 1, 2}) == 2U);
  CHECK(!nim_value({0, 1, 2}, 1));
}

TEST_CASE("Bouton's formula for misère Nim needs its own theorem") {
  const auto [nim, position, named] = load_game({"nim", {{"heaps", "2,2"}, {"misere", ""}}});
  CertificateWriter writer(*nim);
  add_lemma(writer, {{{}, nim->game().terms().boolean(true)}, {}, {}});
  CHECK_FAILS(check_bytes(writer.claim_outcome(position), no_budget()), "do not decide");
}

TEST_CASE("a table serves only its own game, and only as far as it goes") {
  const LoadedGame game = load_game(take_one);
  const LoadedGame other = load_game({"subtract:2", {{"heaps", "1"}}});
  const std::vector theorems{NimRule::prove(other.ruleset->game(), {4}, [] {})};
  CHECK_FAILS(ClaimRule::position(game.ruleset->game(), theorems, game.position, false),
              "another game");
  CHECK_FAILS(ClaimRule::heap_values(game.ruleset->game(), theorems, 1, [] {}), "another game");
  const NimTable short_table{{{{1, 1}}}, 2, {0, 1}};
  CHECK_FAILS(HeapFormula(short_table).winning_moves({3}, 1), "do not decide");
}

TEST_CASE("a list of Wythoff's values is that of the claimed size, whatever the table's") {
  const GameRequest wythoff{"wythoff", {{"heaps", "3,3"}}};
  CHECK_FAILS(check_records(wythoff, {'N', 3, 0, 0, 0, 0, 'h', 0, 3}), "do not");
  const std::vector<std::uint32_t> right{0, 1, 2, 3, 1, 2, 0, 4, 2, 0, 1, 5, 3, 4, 5, 6};
  for (const Word side : {4U, 7U}) {
    const Checked checked = check_records(wythoff, {'N', side, 0, 0, 0, 0, 'h', 0, 3});
    CHECK(*checked.finding.as<HeapValues>()->entries == right);
  }
}

TEST_CASE("a computation needs format 2 and its own kind of game") {
  const auto computed = [](const GameRequest& request, const Numbers& kind) {
    const LoadedGame game = load_game(request);
    return check_body(
               game_bytes(*game.ruleset) + "V" + leb128(kind) + "o" + position_bytes(game.position),
               certificate_header_2)
        .finding;
  };
  const GameRequest misere_nim{"nim", {{"heaps", "1,1"}, {"misere", ""}}};
  CHECK(computed(misere_nim, {0}).outcome() == Outcome::Win);
  CHECK_FAILS(check_records(misere_nim, {'V', 0}), "needs format 2");
  CHECK_FAILS(computed(misere_nim, {3}), "unknown kind of computation");
  CHECK_FAILS(computed({"nim", {{"heaps", "1,1"}}}, {0}), "Nim");
  CHECK_FAILS(computed({"subtract:1", {{"heaps", "1,1"}, {"misere", ""}}}, {0}), "Nim");
  CHECK_FAILS(computed({"hex:1", {}}, {0}), "not a heap game");

  const GameRequest wythoff{"wythoff", {{"heaps", "3,5"}}};
  CHECK(computed(wythoff, {1, 4}).outcome() == Outcome::Loss);
  CHECK(!computed(wythoff, {1, 4}).solved()->nim_value);
  CHECK_FAILS(computed(wythoff, {1, 3}), "do not decide");
  CHECK_FAILS(computed(wythoff, {1, Word{1} << 40U}), "smaller heap");
  CHECK_FAILS(computed({"nim", {{"heaps", "3,5"}}}, {1, 4}), "Wythoff");
  CHECK_FAILS(computed(wythoff, {2}), "not a graph of moves");
}

TEST_CASE("a heap game is pinned only by a heap game") {
  const LoadedGame heap = load_game(take_one);
  const auto hex = named_game("hex:1");
  CHECK_FAILS(pin_game(*heap.ruleset, *hex), "the rules differ");
  CHECK_FAILS(pin_game(*hex, *heap.ruleset), "the rules differ");
}

TEST_CASE("no induction is stated for heaps that split") {
  const LoadedGame kayles = load_game({"octal:.77", {{"heaps", "3"}}});
  CHECK_FAILS(closed_form_statement(heap_game_of(kayles.ruleset->game()),
                                    {false, parse_expression("h1 == 0", 1), 1, 3}),
              "shrink one heap");
}

}  // namespace winproof::testing

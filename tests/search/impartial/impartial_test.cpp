// The rule for nim values and the games' models, against brute force and against forgeries.
#include <random>
#include <set>

#include "describe/description.hpp"
#include "prove/heaps/closed_form_proof.hpp"
#include "search/impartial/labeller.hpp"
#include "search/impartial/table_search.hpp"
#include "search/minimax.hpp"
#include "solve/methods.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/games/heaps/expression.hpp"
#include "trusted/kernel/core/blast.hpp"

namespace winproof {
namespace {

const Budget unlimited;

std::shared_ptr<const NimTable> proved_table(const GameRequest& request,
                                             const NimEvidence& evidence) {
  const LoadedGame game = load_game(request);
  return NimRule::prove(game.ruleset->game(), evidence, [] {}).as<NimValues>()->table;
}

// Straight from the code's digits, of which the first is for taking nothing.
std::vector<std::uint32_t> plain_values(const std::string& digits, bool unequal,
                                        std::size_t count) {
  std::vector<std::uint32_t> values;
  for (std::size_t heap = 0; heap < count; ++heap) {
    std::vector<bool> seen(2 * count);
    for (std::size_t take = 0; take < digits.size() && take <= heap; ++take) {
      const std::size_t rest = heap - take;
      const int digit = digits[take] - '0';
      if ((digit & (rest == 0 ? 1 : 2)) != 0) seen[values[rest]] = true;
      for (std::size_t part = 1; (digit & 4) != 0 && part < rest; ++part) {
        if (!unequal || 2 * part != rest) seen[values[part] ^ values[rest - part]] = true;
      }
    }
    values.push_back(static_cast<std::uint32_t>(std::ranges::find(seen, false) - seen.begin()));
  }
  return values;
}

std::string random_digits(std::mt19937& random) {
  std::string digits = random() % 4 == 0 ? "4" : "0";
  for (auto length = random() % 3; length > 0; --length)
    digits += static_cast<char>('0' + random() % 8);
  return digits + static_cast<char>('1' + random() % 7);
}

std::string octal_name(std::string digits) { return "octal:" + digits.insert(1, "."); }

TEST_CASE("every sparse space gives the plain nim values") {
  std::mt19937 random(1);
  for (int round = 0; round < 80; ++round) {
    const bool grundy = round % 8 == 0;
    const std::string digits = grundy ? "4" : random_digits(random);
    const SparseSpace space{static_cast<std::uint32_t>(random() % 32), random() % 2 == 0,
                            random() % 2 == 0};
    CAPTURE(digits, grundy, space.mask);
    const GameRequest request{grundy ? "grundy" : octal_name(digits), {{"heaps", "1"}}};
    CHECK(proved_table(request, {250, space})->values == plain_values(digits, grundy, 250));
  }
}

TEST_CASE("a proved period holds far beyond its table") {
  std::mt19937 random(2);
  int periodic = 0;
  for (int round = 0; round < 60; ++round) {
    const std::string digits = random_digits(random);
    const GameRequest request{octal_name(digits), {{"heaps", "1"}}};
    const LoadedGame game = load_game(request);
    const FoundTable found = table_up_to(as_heap_game(*game.ruleset)->heap_rules(), 150, unlimited);
    if (!found.evidence.period) continue;
    ++periodic;
    const auto table = proved_table(request, found.evidence);
    std::vector<std::uint32_t> extended;
    for (Word heap = 0; heap < 400; ++heap) {
      extended.push_back(static_cast<std::uint32_t>(table->value({&heap, 1}).value_or(999)));
    }
    CHECK(extended == plain_values(digits, false, 400));
  }
  CHECK(periodic > 20);
}

TEST_CASE("forged periods are rejected") {
  const auto forge = [](const std::string& game, std::size_t heaps, Period period) {
    return proved_table({game, {}}, {heaps, {}, period});
  };
  CHECK(forge("octal:.77", 168, {71, 12})->period.has_value());
  CHECK_FAILS(forge("octal:.77", 167, {71, 12}), "too short");
  CHECK_FAILS(forge("octal:.77", 400, {70, 12}), "do not repeat");
  CHECK_FAILS(forge("octal:.77", 400, {71, 6}), "do not repeat");
  CHECK_FAILS(forge("octal:.77", 400, {72, 12}), "preperiod is not the least");
  CHECK_FAILS(forge("octal:.77", 400, {71, 24}), "the period is not the least");
  CHECK_FAILS(forge("octal:.77", 400, {71, 0}), "does not fit");
  CHECK_FAILS(forge("octal:.77", 400, {~std::size_t{0}, 12}), "does not fit");
  CHECK_FAILS(forge("octal:.77", 400, {400, 12}), "does not fit");
  CHECK_FAILS(forge("octal:.77", 400, {71, 400}), "does not fit");
  // 0.4 begins 0, 0, 0, 1, so a window from heap 0 would accept period 1.
  CHECK_FAILS(forge("octal:.4", 3, {0, 1}), "too short");
  CHECK_FAILS(forge("subtract:5", 5, {0, 1}), "too short");
  // Grundy's game repeats 1, 0, 2 from heap 3 to 12, and then does not.
  CHECK_FAILS(forge("grundy", 13, {3, 3}), "finite octal code");
  CHECK_FAILS(forge("wythoff", 8, {0, 1}), "finite octal code");
  CHECK_FAILS(forge("nim", 8, {0, 1}), "finite octal code");
}

TEST_CASE("a table says nothing beyond its rules") {
  CHECK_FAILS(proved_table({"octal:.77", {{"misere", ""}}}, {10}), "do not add by XOR");
  CHECK_FALSE(proved_table({"subtract:1", {{"misere", ""}}}, {10})->value(Heaps{1, 1}));
  CHECK_FALSE(proved_table({"nim", {{"misere", ""}}}, {10})->value(Heaps{10}));
  CHECK_FALSE(proved_table({"octal:.77", {}}, {10})->value(Heaps{10}));
  CHECK_FALSE(proved_table({"wythoff", {}}, {10})->value(Heaps{0, 10}));
  CHECK_FAILS(NimRule::prove(HeapGame({{{0, 1}}}, {3}, false, false), {4}, [] {}),
              "changes nothing");
}

// The certificate, the search's moves and minimax on the kernel's model must all agree.
void compare_with_minimax(const GameRequest& request) {
  const auto [ruleset, position, named] = load_game(request);
  const Game& game = ruleset->game();
  CAPTURE(ruleset->title(), ruleset->position_text(position));
  std::set<std::pair<Move, Position>> own;
  for (const auto& [move, after] : impartial_options(describe(*ruleset), position)) {
    own.emplace(move, ImpartialGame::with_turn(after, Player::Second));
  }
  Minimax minimax(*ruleset, unlimited);
  std::set<std::pair<Move, Position>> modelled;
  std::set<std::string> winning;
  for (const Move move : game.legal_moves(position)) {
    const Position after = game.play(position, move);
    modelled.emplace(move, after);
    CHECK(ruleset->find_move(position, ruleset->move_name(position, move)) == move);
    if (minimax.winner(after) == Player::First) winning.insert(ruleset->move_name(position, move));
  }
  CHECK((own == modelled));

  CertificateWriter writer(*ruleset);
  make_solver(*ruleset, {}, unlimited)->prove_position(position, true, writer);
  const Finding finding = check_bytes(writer.claim_moves(position), unlimited).finding;
  CHECK((finding.outcome() == Outcome::Win) == (minimax.winner(position) == Player::First));
  const std::vector<std::string> names = winning_move_names(*ruleset, *finding.solved()).value();
  CHECK(std::set(names.begin(), names.end()) == winning);
}

TEST_CASE("sums by XOR, and misère labels, agree with plain search") {
  std::mt19937 random(3);
  for (std::size_t round = 0; round < 64; ++round) {
    const std::array<std::string, 4> named{"nim", "wythoff", "grundy", "subtract:2,3,9"};
    GameRequest request{round < 24 ? named.at(round / 2 % 4) : octal_name(random_digits(random)),
                        {}};
    Heaps heaps{random() % 8, random() % 5};
    if (request.name != "wythoff" && random() % 2 == 0) heaps.push_back(random() % 3);
    request.options["heaps"] = heaps_text(heaps);
    if (round % 2 == 1) request.options["misere"] = "";
    compare_with_minimax(request);
  }
  for (const std::string name : {"chomp:1x1", "chomp:4x3", "cram:1x1", "cram:4x3", "cram:1x7"}) {
    compare_with_minimax({name, {}});
    compare_with_minimax({name, {{"misere", ""}}});
  }
}

TEST_CASE("forged claims about heaps are rejected") {
  const auto form = [](const std::string& text, Word largest) {
    return ClosedForm{false, parse_expression(text, 1), 1, largest};
  };
  const auto forge = [&](const GameRequest& request, HeapClaim how, const ClosedForm& claimed) {
    const LoadedGame game = load_game(request);
    const HeapRuleset& heaps = *as_heap_game(*game.ruleset);
    CertificateWriter writer(heaps);
    if (how == HeapClaim::FormByTable) {
      table_up_to(heaps.heap_rules(), 20, unlimited).write(writer);
    } else if (request.name == "subtract:1-3") {
      prove_closed_form(heaps, form("h1 % 4 == 0", 20), Solver::Cadical, unlimited, writer);
    }
    return testing::text_of(check_bytes(claim_closed_form(writer, how, claimed), unlimited));
  };
  const GameRequest take{"subtract:1-3", {{"heaps", "20"}}};
  const HeapClaim induction = HeapClaim::FormByInduction;
  CHECK_THAT(forge(take, induction, form("h1%4==0", 20)), WINPROOF_CONTAINS("up to 20"));
  CHECK_FAILS(forge(take, induction, form("h1 % 4 == 1", 20)), "no theorem states");
  CHECK_FAILS(forge(take, induction, form("h1 % 4 == 0", 21)), "no theorem states");
  CHECK_FAILS(forge(take, induction, form("h1 % 4 == 0", 32)), "that the model lacks");
  CHECK_FAILS(forge(take, induction, {true, parse_expression("h1 % 4 == 0", 1), 1, 20}),
              "spare heap");
  CHECK_FAILS(forge({"wythoff", {}}, induction, form("h1", 20)), "shrink one heap");
  CHECK_FAILS(forge(take, HeapClaim::FormByTable, form("h1 % 4 == 0 and h1 != 16", 20)),
              "wrong at 16");
  CHECK_FAILS(forge({"octal:.77", {}}, HeapClaim::FormByTable, form("h1 == 0", 21)),
              "do not decide");
  CHECK_FAILS(forge({"subtract:1", {{"misere", ""}}}, HeapClaim::FormByTable,
                    {true, parse_expression("1 - h1 % 2", 1), 1, 5}),
              "need normal play");

  // Misère Nim's formula counts only once it is proved, and a table of single heaps is no proof.
  const auto [nim, position, named] = load_game({"nim", {{"heaps", "1,1"}, {"misere", ""}}});
  CertificateWriter writer(*nim);
  table_up_to(as_heap_game(*nim)->heap_rules(), 5, unlimited).write(writer);
  CHECK_FAILS(check_bytes(writer.claim_outcome(position), unlimited), "do not decide");
}

// Null where the expression is undefined.
std::optional<std::int64_t> value_at(const Expression& expression, Word h1, Word h2) {
  Terms terms;
  const std::vector heaps{terms.variable("h1", 3), terms.variable("h2", 3)};
  const std::vector sizes{Bits::of(3, h1), Bits::of(3, h2)};
  const auto [value, defined] = expression_terms(expression, terms, heaps);
  if (!evaluate(defined, heaps, sizes)[0]) return std::nullopt;
  Bits bits = evaluate(value.bits, heaps, sizes);
  const bool negative = value.is_signed && bits[bits.width() - 1];
  while (bits.width() < 64) bits.append(Bits::of(1, negative ? 1 : 0));
  return static_cast<std::int64_t>(bits.low_word());
}

TEST_CASE("expressions mean what they mean in Python") {
  const std::vector<std::pair<std::string, std::optional<std::int64_t>>> at_3_and_5{
      {"h1 ^ h2 == 6", 1},
      {"h1 | h2 & 4", 7},
      {"-h1 ** 2", -9},
      {"(-h1) ** 3", -27},
      {"2 ** h1 ** 1", 8},
      {"1 < h1 < h2 <= 5", 1},
      {"(1 < h1) < 2", 1},
      {"h2 > h1 > 4", 0},
      {"not h1 == 5", 1},
      {"h1 and h2", 5},
      {"h1 - 3 or h2", 5},
      {"h1 or 1 // (h1 - 3)", 3},
      {"h2 // (h1 - 3)", {}},
      {"h2 - h1 - 1", 1},
      {"h1 << 1 + 1", 12},
      {"-h2 >> 1", -3},
      {"~h1", -4},
      {"h1 << h1 - h2", {}},
      {"1 if h1 > 3 else 2 if h2 > 3 else 3", 2},
      {"min(h2, -h1, 0) + max(h1, h2) + abs(h1 - h2)", 4},
      {"h1 in (1, 3) and h2 not in [4]", 1},
      {"[7, -8, 9][h1 - h2]", -8},
      {"[7, 8][h1]", {}},
      {"(h1 * 2**64 + 0x10) // 18_446_744_073_709_551_616", 3},
      {"True + (h1 > h2 > 1 // (h1 - 3))", 1}};
  for (const auto& [text, value] : at_3_and_5) {
    CAPTURE(text);
    const Expression expression = parse_expression(text, 2);
    CHECK((value_at(expression, 3, 5) == value));
    CHECK((value_at(parse_expression(expression_text(expression), 2), 3, 5) == value));
  }
}

TEST_CASE("arithmetic on negative values never wraps") {
  using Operation = std::int64_t (*)(std::int64_t, std::int64_t);
  const auto floor = [](std::int64_t a, std::int64_t b) { return a / b - (a % b * b < 0 ? 1 : 0); };
  const std::vector<std::pair<std::string, Operation>> operations{
      {"+", [](auto a, auto b) { return a + b; }},
      {"-", [](auto a, auto b) { return a - b; }},
      {"*", [](auto a, auto b) { return a * b; }},
      {"&", [](auto a, auto b) { return a & b; }},
      {"^", [](auto a, auto b) { return a ^ b; }},
      {"//", floor},
      {"%", [](auto a, auto b) { return a % b + (a % b * b < 0 ? b : 0); }},
      {"<", [](auto a, auto b) -> std::int64_t { return a < b; }},
      {"==", [](auto a, auto b) -> std::int64_t { return a == b; }}};
  for (const auto& [sign, operation] : operations) {
    for (int round = 0; round < 256; ++round) {
      const std::int64_t h1 = round % 8;
      const std::int64_t h2 = round / 8 % 8;
      const bool left_negative = (round & 64) != 0;
      const bool right_negative = (round & 128) != 0;
      const std::int64_t b = right_negative ? h2 - 4 : h2;
      const std::string text =
          (left_negative ? "~h1 " : "h1 ") + sign + (right_negative ? " (h2 - 4)" : " h2");
      CAPTURE(text, h1, h2);
      const auto value =
          value_at(parse_expression(text, 2), static_cast<Word>(h1), static_cast<Word>(h2));
      const bool undefined = b == 0 && (sign == "//" || sign == "%");
      CHECK((undefined ? !value : value == operation(left_negative ? ~h1 : h1, b)));
    }
  }
}

}  // namespace
}  // namespace winproof

// Offers the checker random evidence, honest or nearly so. Whatever it accepts must be true by
// brute force. FORGER_CASES sets how many cases there are, and FORGER_SEED where they start.
#include <fmt/format.h>

#include <ctime>

#include "forger/calculus_forgers.hpp"
#include "forger/certificate_forger.hpp"
#include "forger/citing_forger.hpp"
#include "forger/explicit_forgers.hpp"
#include "forger/heap_forger.hpp"
#include "forger/pin_forger.hpp"
#include "forger/timed_forger.hpp"
#include "forger/tree_forger.hpp"
#include "support/catch.hpp"

namespace winproof::testing {
namespace {

std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? parse_number(text).value() : usual;
}

// Each batch has its own seed, so a failing one can be run alone.
void forge(const char* name, void (*batch)(Random&, Tally&), std::uint64_t per_thousand) {
  const std::uint64_t cases = setting("FORGER_CASES", 100000) * per_thousand / 1000;
  const std::clock_t start = std::clock();
  Tally tally;
  for (std::uint64_t seed = setting("FORGER_SEED", 0); tally.cases < cases; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    REQUIRE_NOTHROW(batch(random, tally));
  }
  fmt::print("{:<13} {:>8} cases {:>8} accepted {:>6} undecided {:>6.1f} s\n", name, tally.cases,
             tally.accepted, tally.undecided,
             static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  // A forger that is never believed tests nothing.
  CHECK(tally.accepted - tally.undecided > tally.cases / 100);
}

}  // namespace

TEST_CASE("forged refutations") { forge("refutations", forge_refutations, 350); }
TEST_CASE("forged strategies") { forge("strategies", forge_strategies, 125); }
TEST_CASE("forged strategies that cite lemmas") { forge("citations", forge_citing_strategies, 60); }
TEST_CASE("forged zone lines") { forge("zone lines", forge_zones, 240); }
TEST_CASE("forged trees") { forge("trees", forge_trees, 40); }
TEST_CASE("forged timed strategies") { forge("timed", forge_timed_strategies, 40); }
TEST_CASE("forged nim tables") { forge("nim tables", forge_nim_tables, 60); }
TEST_CASE("forged claims about heaps") { forge("heap claims", forge_heap_claims, 20); }
TEST_CASE("forged pins, over mixed evidence") { forge("pins", forge_pins, 30); }
TEST_CASE("the facts of random steps") { forge("facts", forge_facts, 10); }
TEST_CASE("forged lemmas") { forge("lemmas", forge_lemmas, 3); }
TEST_CASE("forged regions") { forge("regions", forge_regions, 2); }
TEST_CASE("altered certificates") { forge("certificates", forge_certificates, 20); }

TEST_CASE("the sample certificates are valid, and brute force confirms them") {
  for (const std::string& body : sample_bodies()) {
    CAPTURE(printable(body, 30));
    CHECK(CertificateJudge()(check_bytes(seal(body, certificate_header_2), no_budget())));
  }
}

TEST_CASE("the oracle refutes false statements") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const Game& game = hex->game();
  const GameRules& r = game.rules();
  Oracle oracle(game);
  const Word start = r.start.low_word();
  CHECK(oracle.winning_moves(start) == std::vector<Move>{1, 2});
  CHECK(!oracle.has_outcome(start, Outcome::Loss));
  CHECK(!oracle.has_outcome(start, Outcome::Draw));
  const Term decided = game.win(Player::First, r.fields) ^ game.win(Player::Second, r.fields);
  CHECK(oracle.holds(Formula{r.fields, implies(r.valid, decided)}));
  CHECK(!oracle.holds(Formula{r.fields, decided}));
}

}  // namespace winproof::testing

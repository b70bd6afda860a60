#include <algorithm>
#include <random>

#include "play/evaluator.hpp"
#include "prove/region_prover.hpp"
#include "prove/region_strategy.hpp"
#include "search/connection/solver.hpp"
#include "search/minimax.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/games/load.hpp"
#include "trusted/text/text.hpp"
#include "validate/pairing.hpp"
#include "validate/strategy_claim.hpp"
#include "validate/strategy_writer.hpp"

namespace winproof {
namespace {

bool every_choice_wins(Evaluator& evaluator, const Pairing& pairing) {
  const std::size_t cells = pairing.owned.width();
  for (Word choice = 0; choice >> pairing.pairs.size() == 0; ++choice) {
    Bits own = pairing.owned;
    for (std::size_t i = 0; i < pairing.pairs.size(); ++i) {
      own.set((choice >> i) % 2 == 0 ? pairing.pairs[i].first : pairing.pairs[i].second);
    }
    Position board(2 * cells + 1);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      board.set(own[cell] == (pairing.player == Player::First) ? cell : cells + cell);
    }
    if (evaluator.winner(evaluator.id_of(board)) != pairing.player) return false;
  }
  return true;
}

}  // namespace

TEST_CASE("a damaged zone strategy of bridgit:4 is satisfiable, and a line of play beats it") {
  const Budget budget;
  const LoadedGame game = load_game({"bridgit:4", {}});
  const Ruleset& ruleset = *game.ruleset;
  const ZoneProof proof = basic_strategy(ruleset, game.position, budget);

  RegionStrategy regions = regions_of_zones(ruleset.game(), proof, proof.roots[0]);
  const auto branches = [](const Region& region) { return region.exits.size() > 2; };
  const auto damaged = std::ranges::find_if(regions.regions, branches);
  damaged->exits.erase(damaged->exits.begin());
  CertificateWriter writer(ruleset);
  const auto open = prove_regions(regions, game.position, Solver::Cadical, budget, writer);
  REQUIRE(open);
  CHECK(&regions.regions[open->region] == &*damaged);

  const std::string text = zone_strategy_text(ruleset, proof, budget);
  const auto judged = [&](const std::string& plays, StrategyCheck check) {
    return judge_strategy(game, input_text("zones", plays), check, budget);
  };
  CHECK(judged(text, StrategyCheck::Kernel).proof);
  std::string holed;
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string> words = split_words(line);
    if (words.size() < 2 || words[1] != "*") holed += std::string(line) + "\n";
  }
  const StrategyVerdict verdict = judged(holed, StrategyCheck::Sat);
  CHECK(verdict.found_by_solver);
  const Fault fault = verdict.fault.value();
  CHECK(fault.kind == Fault::Kind::UnansweredReply);
  REQUIRE(fault.line.size() == 2);
  CHECK(ruleset.position({{"moves", fault.line[0] + " " + fault.line[1]}}) == fault.position);
}

TEST_CASE("a pairing is certified just if every choice of cells wins") {
  const Budget budget;
  std::mt19937 random(5);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  std::array<int, 2> verdicts{};
  for (const char* name : {"bridgit:2", "hex:3x2", "hex:2x3", "square:2", "square:3"}) {
    const LoadedGame game = load_game({name, {}});
    const Ruleset& ruleset = *game.ruleset;
    Evaluator evaluator(ruleset);
    std::vector<std::string> cells = ruleset.cell_names();
    for (int round = 0; round < 12; ++round) {
      std::ranges::shuffle(cells, random);
      std::string text;
      for (std::size_t i = 0; i < cells.size(); ++i) text += cells[i] + (i % 2 == 0 ? " " : "\n");
      Unused unused;
      for (const Pairing& pairing :
           read_pairings(input_text("pairs", text), ruleset, game.position, unused)) {
        CertificateWriter writer(ruleset);
        const auto lemmas = pairing_lemmas(ruleset, game.position, pairing);
        const auto failure = prove_lemmas(lemmas, Solver::Cadical, budget, writer);
        INFO(name << ": " << text);
        CHECK(failure.has_value() != every_choice_wins(evaluator, pairing));
        ++verdicts[failure ? 0 : 1];
        if (failure) {
          CHECK(lemmas[failure->number].name == pairing_covers);
        } else {
          CHECK_NOTHROW(check_bytes(writer.claim_theorem({}), budget));
        }
      }
    }
  }
  CHECK(std::min(verdicts[0], verdicts[1]) >= 5);
}

TEST_CASE("the checker rejects a table with a forged row") {
  const Budget budget;
  const LoadedGame game = load_game({"hex:2", {}});
  const auto check_row = [&](const Position& position, Outcome outcome, std::uint64_t values) {
    CertificateWriter writer(*game.ruleset);
    Minimax(*game.ruleset, budget).certify(game.position, false, writer);
    Packer& out = writer.begin_claim(Record::ClaimTable);
    out.number(1);
    out.bits(position);
    out.number(static_cast<std::uint64_t>(outcome));
    out.number(values);
    if (values > 0) out.number(1);
    return testing::text_of(check_bytes(out.finish(), budget));
  };
  CHECK_THAT(check_row(game.position, Outcome::Win, 0), WINPROOF_CONTAINS("to move: win"));
  CHECK_FAILS(check_row(game.position, Outcome::Loss, 0), "another outcome");
  CHECK_FAILS(check_row(game.position, Outcome::Win, 1), "its nim value");
  CHECK_FAILS(check_row(game.ruleset->game().play(game.position, 0), Outcome::Win, 0),
              "do not decide");
}

}  // namespace winproof

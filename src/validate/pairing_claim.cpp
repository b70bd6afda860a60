#include "validate/pairing_claim.hpp"

#include <unistd.h>

#include "describe/description.hpp"
#include "trusted/games/connection/connection.hpp"

namespace winproof {
namespace {

// The full board on which the player has just the pairing's stones and the chosen cells.
Position full_board(const LoadedGame& game, const Pairing& pairing,
                    const std::vector<Move>& choice) {
  std::array<Bits, 2> stones;
  Bits& own = stones[index_of(pairing.player)] = pairing.owned;
  Bits& other = stones[index_of(opponent(pairing.player))] = own;
  for (const Move cell : choice) own.set(cell);
  for (std::size_t cell = 0; cell < own.width(); ++cell) other.set(cell, !own[cell]);
  const Game& rules = game.ruleset->game();
  Position board =
      ConnectionRuleset::make_position(stones[0], stones[1], rules.mover(game.position));
  require(!rules.holds(rules.rules().won[index_of(pairing.player)], board),
          "the encoding is too weak to confirm this pairing");
  return board;
}

PairingVerdict judge_one(const LoadedGame& game, const Pairing& pairing, Solver solver,
                         const Budget& budget) {
  const Ruleset& ruleset = *game.ruleset;
  const std::vector<ScriptLemma> lemmas = pairing_lemmas(ruleset, game.position, pairing);
  CertificateWriter writer(ruleset);
  PairingVerdict verdict{pairing};
  if (const auto failure = prove_lemmas(lemmas, solver, budget, writer)) {
    const std::string& name = lemmas[failure->number].name;
    require(name == pairing_covers, "the lemma " + name + " fails for this game");
    verdict.losing_cells = losing_choice(ruleset, pairing, failure->model);
    verdict.board = full_board(game, pairing, verdict.losing_cells);
  } else if (solver == Solver::Z3) {
    const Solved solved{game.position, ruleset.game().mover(game.position), pairing.player};
    verdict.proof = unchecked_result({solved}, ruleset);
  } else {
    verdict.proof = check_result(writer.claim_theorem({}), ruleset, budget);
  }
  return verdict;
}

}  // namespace

InputFile pairing_input(const std::string& path, const Ruleset& ruleset, const Budget& budget) {
  if (path != "gross" || access(path.c_str(), F_OK) == 0) {
    return input_file(path, [&budget] { budget.poll(); });
  }
  const Description game = describe(ruleset);
  if (!game.has_grid(GridShape::Kind::BridgIt)) throw BadInput("Gross's pairing is for bridgit:N");
  return input_text(path, gross_pairing(static_cast<std::size_t>(game.grid->columns + 1) / 2));
}

PairingVerdict judge_pairing(const LoadedGame& game, const InputFile& file, Solver solver,
                             const Budget& budget) {
  Unused unused;
  const std::vector<Pairing> pairings = read_pairings(file, *game.ruleset, game.position, unused);
  PairingVerdict verdict = judge_one(game, pairings.front(), solver, budget);
  if (!verdict.proof && pairings.size() > 1) {
    PairingVerdict other = judge_one(game, pairings.back(), solver, budget);
    if (other.proof) verdict = std::move(other);
  }
  verdict.unused = std::move(unused);
  return verdict;
}

std::vector<NamedQuery> pairing_queries(const LoadedGame& game, const InputFile& file,
                                        const Budget& budget, Unused& unused) {
  const Ruleset& ruleset = *game.ruleset;
  const std::vector<Pairing> pairings = read_pairings(file, ruleset, game.position, unused);
  std::vector<ScriptLemma> lemmas = pairing_lemmas(ruleset, game.position, pairings.back());
  if (CertificateWriter scratch(ruleset);
      pairings.size() > 1 && prove_lemmas(lemmas, Solver::Cadical, budget, scratch)) {
    lemmas = pairing_lemmas(ruleset, game.position, pairings.front());
  }
  return named_queries(ruleset.game(), lemmas);
}

}  // namespace winproof

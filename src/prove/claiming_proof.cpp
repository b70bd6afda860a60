#include "prove/claiming_proof.hpp"

#include <algorithm>

#include "sat/gate_proof.hpp"

namespace winproof {
namespace {

using Support = GateProof::Support;

void append(Support& support, const Support& more) {
  support.insert(support.end(), more.begin(), more.end());
}

// On a full board, the cells of one player are those that the other lacks.
void derive_complements(GateProof& proof, Term blue, Term red) {
  const Wires& taken = proof.wires(blue | red);
  const Wires& shared = proof.wires(blue & red);
  for (const Term difference : {blue ^ ~red, ~red ^ blue}) {
    Support whole;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      const Wire differs = proof.wires(difference)[i];
      Support support;
      for (const Wire wire : {taken[i], shared[i], differs}) proof.include(support, wire, 1);
      append(whole, proof.derive({!taken[i], shared[i], !differs}, support, proof.wires(blue)[i]));
    }
    const auto is_empty = [&](Term cells) {
      const Wires prefixes = proof.zero_prefixes(cells);
      for (const Wire prefix : prefixes) proof.include(whole, prefix, 1);
      return prefixes.back();
    };
    const Wires clause{!is_empty(~(blue | red)), !is_empty(blue & red), is_empty(difference)};
    proof.derive(clause, whole);
  }
}

// For each cell i: if the move is i and i is taken, the move is illegal.
// Legality is one long chain over the cells. A lemma for each run of cells that agree in one digit
// lets a proof skip the run, so log n of them cross all the cells but i.
std::vector<Support> derive_illegal_moves(GateProof& proof, Term move, Term cell, Term free) {
  const Wires& digits = proof.wires(move);
  const Wires& chosen = proof.wires(cell);
  const Wires& claimed = proof.wires(cell & free);
  const Wires none_below = proof.zero_prefixes(cell & free);
  const std::size_t cells = chosen.size();
  const auto include_cell = [&](Support& support, std::size_t i, std::size_t digit) {
    proof.include(support, chosen[i], digits.size() - digit);
    proof.include(support, claimed[i], 1);
    proof.include(support, none_below[i + 1], 1);
  };

  std::vector<std::vector<Support>> runs(digits.size());
  for (std::size_t digit = 0; digit < digits.size(); ++digit) {
    for (std::size_t run = 0; run << digit < cells; ++run) {
      const std::size_t first = run << digit;
      const std::size_t end = std::min(cells, (run + 1) << digit);
      Support support;
      for (std::size_t i = first; i < end; ++i) include_cell(support, i, digit);
      const Wire may_be_here = run % 2 == 1 ? digits[digit] : !digits[digit];
      runs[digit].push_back(
          proof.derive({may_be_here, !none_below[first], none_below[end]}, support));
    }
  }

  std::vector<Support> lemmas;
  for (std::size_t i = 0; i < cells; ++i) {
    Support support;
    include_cell(support, i, 0);
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
      const std::size_t sibling = (i >> digit) ^ 1U;
      if (sibling < runs[digit].size()) append(support, runs[digit][sibling]);
    }
    lemmas.push_back(proof.derive({!chosen[i], proof.wires(free)[i], none_below.back()}, support));
  }
  return lemmas;
}

// A legal move gives no cell two owners.
void derive_disjointness(GateProof& proof, const GameRules& rules) {
  const Term blue = rules.fields[0];
  const Term red = rules.fields[1];
  const Term free = ~(blue | red);
  const Term cell = operation(Op::ShiftLeft, {blue->store->number(blue->width, 1), rules.move});
  const Wire illegal = proof.wires(is_zero(cell & free))[0];
  const Wires& shared = proof.wires(blue & red);
  const Wires& shared_next = proof.wires(rules.next[0] & rules.next[1]);
  std::vector<Support> supports = derive_illegal_moves(proof, rules.move, cell, free);
  for (std::size_t i = 0; i < supports.size(); ++i) {
    proof.include(supports[i], shared_next[i], 4);
    proof.include(supports[i], shared[i], 1);
    proof.include(supports[i], proof.wires(free)[i], 1);
    proof.derive({illegal, shared[i], !shared_next[i]}, supports[i],
                 proof.wires(rules.fields[2])[0]);
  }
}

}  // namespace

void prove_claiming(CertificateWriter& writer, const ZoneGoal& goal, const Budget& budget) {
  const Game& game = writer.ruleset().game();
  const Lemma lemma{claiming_game(game, goal), {}, {}};
  if (writer.find(lemma.statement)) return;
  GateProof proof(obligation(game, lemma, {}));
  proof.merge_congruent_gates();
  derive_complements(proof, game.rules().fields[0], game.rules().fields[1]);
  derive_disjointness(proof, game.rules());
  writer.lemma(lemma, std::move(proof).finish(budget));
}

}  // namespace winproof

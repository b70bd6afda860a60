// Plays by a table of nim values, or by a formula that the certificate proves.
#include "play/plan.hpp"
#include "trusted/check/nim_oracle.hpp"

namespace winproof::play {

HeapAdvisor heap_advisor(const Checked& checked) {
  const HeapRuleset* ruleset = as_heap_game(*checked.ruleset);
  if (ruleset == nullptr) return {};
  const auto rests_on = std::make_shared<Bases>();
  const auto oracle = std::make_shared<HeapOracle>(*ruleset, checked.theorems, *rests_on);
  return
      [ruleset, oracle, rests_on](Player player, const Position& position) -> std::optional<Move> {
        const Heaps heaps = ruleset->heaps_of(position);
        const HeapFormula* formula = oracle->formula_for(heaps);
        if (formula == nullptr || ruleset->spare_heap(position) != 0) return std::nullopt;
        const bool moving = ImpartialRuleset::turn_of(position) == player;
        if (oracle->verdict(heaps).mover_wins != moving) return std::nullopt;
        const std::vector<HeapMove> moves =
            moving ? formula->winning_moves(heaps, 1) : std::vector<HeapMove>();
        return moves.empty() ? 0 : ruleset->move_number(heaps, moves[0]);
      };
}

}  // namespace winproof::play

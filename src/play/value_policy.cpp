// Plays an impartial game by the values that the certificate proves: a table, a formula, or those
// of a graph.
#include "play/policy.hpp"
#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/games/impartial/move_graph.hpp"
#include "trusted/kernel/claims/knowledge.hpp"

namespace winproof::play {
namespace {

// For a position that the mover wins. At an ending it plays no part.
Move move_by_values(const Description& game, const Knowledge& known, const Position& position) {
  if (game.heaps != nullptr) {
    const Heaps heaps = game.heaps->model().heaps_of(position);
    const std::vector<HeapMove> moves = known.heap_formula()->winning_moves(heaps, 1);
    return moves.empty() ? 0 : game.heaps->model().move_number(heaps, moves[0]);
  }
  const GraphGame& graph = game.move_graph->model();
  const std::vector<std::size_t>& targets = graph.targets(graph.vertex_of(position));
  for (Move move = 0; move < targets.size(); ++move) {
    if (!known.computed_value(graph.position_of(targets[move])).value().mover_wins) return move;
  }
  return 0;
}

}  // namespace

ValuePolicies value_policies(const Checked& checked) {
  const Description game = describe(*checked.ruleset);
  if (game.impartial == nullptr) return {};
  const auto known = std::make_shared<const Knowledge>(checked.ruleset->game(), checked.theorems);
  return [game, known](Player player, const Position& position) -> PolicyPointer {
    const std::optional<ImpartialValue> value = known->computed_value(position);
    const bool moving = ImpartialGame::turn_of(position) == player;
    if (!value || value->mover_wins != moving) return nullptr;
    return single_move_policy(moving ? move_by_values(game, *known, position) : 0);
  };
}

}  // namespace winproof::play

#include "search/impartial/solver.hpp"

#include "search/impartial/heap_solver.hpp"
#include "trusted/games/impartial/move_graph.hpp"

namespace winproof {
namespace {

// Each size of the spare heap multiplies the positions, which a dense graph cannot afford.
Word largest_spare_heap(const ImpartialRuleset& game) {
  if (game.spare_width() == 0 || as_heap_game(game) != nullptr) return 0;
  const Word largest = (Word{1} << game.spare_width()) - 1;
  const auto* graph = dynamic_cast<const MoveGraphRuleset*>(&game);
  if (graph == nullptr) return largest;
  return std::min(largest, (Word{1} << 25U) / (graph->vertices() * largest));
}

std::optional<std::string> solve_by_labels(const ImpartialRuleset& game, const Position& position,
                                           bool all_moves, const Budget& budget,
                                           CertificateWriter& writer) {
  Labeller labeller(game, budget);
  labeller.keep(position);
  const Player next_mover = opponent(ImpartialRuleset::turn_of(position));
  for (const ImpartialOption& option : impartial_options(game, position)) {
    if (all_moves) labeller.keep(ImpartialRuleset::with_turn(option.position, next_mover));
  }
  for (Word size = 1; size <= largest_spare_heap(game) && labeller.mover_wins(position); ++size) {
    const Position beside = game.with_spare_heap(position, size);
    if (labeller.mover_wins(beside)) continue;
    labeller.keep(beside);
    break;
  }
  labeller.write(writer);
  const std::optional<Move> move = labeller.winning_move(position);
  return move ? std::optional(game.move_name(position, *move)) : std::nullopt;
}

}  // namespace

bool is_impartial(const Ruleset& ruleset) { return as_impartial(ruleset) != nullptr; }

std::optional<std::string> solve_impartial(const Ruleset& ruleset, const Position& position,
                                           bool all_moves, const Budget& budget,
                                           CertificateWriter& writer) {
  const auto& game = dynamic_cast<const ImpartialRuleset&>(ruleset);
  const HeapRuleset* heap_game = as_heap_game(game);
  if (heap_game == nullptr) return solve_by_labels(game, position, all_moves, budget, writer);
  const Heaps heaps = heap_game->heaps_of(position);
  HeapSolver solver(game, {&heaps, 1}, budget);
  if (!solver.labels()) solver.write(writer);
  // Where it is cheap, the labelling goes in too: it is a strategy that can be drawn and exported.
  if (solver.labels() || is_small_game(*heap_game, heaps)) {
    return solve_by_labels(game, position, all_moves, budget, writer);
  }
  const std::optional<Heaps> after = solver.winning_move(heaps);
  return after ? std::optional(heaps_text(*after)) : std::nullopt;
}

}  // namespace winproof

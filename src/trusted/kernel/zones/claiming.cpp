#include "trusted/kernel/zones/claiming.hpp"

namespace winproof {

// With O and T the two players' cells, F = not (O or T) the free ones, and C = {m}:
//   valid => O and T are disjoint, and over = (F is empty), and
//            if over then (the goal is reached => the player alone has won)
//            else legal = (C is in F), and
//                 legal => the mover gains C, and next is valid, and the turn passes
Formula claiming_game(const Game& game, const ZoneGoal& goal) {
  const GameRules& r = game.rules();
  require(goal.graph < r.graphs.size() && goal.own_field < r.fields.size() &&
              goal.other_field < r.fields.size(),
          "a zone goal names a graph or field that the game lacks");
  Terms& terms = game.terms();
  const Graph* graph = r.graphs[goal.graph];
  const Term own = r.fields[goal.own_field];
  const Term other = r.fields[goal.other_field];
  const Term free = ~(own | other);
  const Term cell = operation(Op::ShiftLeft, {terms.number(own->width, 1), r.move});
  const Term turn = game.to_move(goal.player);
  require(r.move->width >= 32 || graph->cells <= 1U << r.move->width,
          "the game has too few moves to claim every cell");

  const Term reached =
      goal.kind == ZoneGoal::Kind::Join ? connected(graph, own) : ~connected(graph, ~own);
  const Term wins = r.won[index_of(goal.player)] & ~r.won[index_of(opponent(goal.player))];
  const Term claims = equal(r.next[goal.own_field], ite(turn, own | cell, own)) &
                      equal(r.next[goal.other_field], ite(turn, other, other | cell));
  const Term alternates = game.at(r.valid, r.next) & (turn ^ game.at(turn, r.next));
  const Term playing =
      equal(r.legal, ~is_zero(cell & free)) & implies(r.legal, claims & alternates);
  const Term shape = is_zero(own & other) & equal(r.over, is_zero(free));
  Formula formula{r.fields, implies(r.valid, shape & ite(r.over, implies(reached, wins), playing))};
  formula.variables.push_back(r.move);
  return formula;
}

}  // namespace winproof

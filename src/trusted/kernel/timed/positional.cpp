#include "trusted/kernel/timed/positional.hpp"

#include <bit>
#include <utility>

namespace winproof {
namespace {

std::size_t bits_to_count(std::size_t most) { return std::bit_width(most | 1U); }

Term owns_a_set(Term stones, const std::vector<Bits>& sets) {
  std::vector<Term> owned;
  owned.reserve(sets.size());
  const Term lacking = ~stones;
  for (const Bits& set : sets) owned.push_back(is_zero(stones->store->constant(set) & lacking));
  return stones->store->any(owned);
}

}  // namespace

GameRules PositionalGame::rules(std::shared_ptr<Terms> store, Position start) const {
  require(!graph || graph->vertices == cells() + 2, "a graph must be the cells and two ends");
  Terms& terms = *store;
  GameRules r;
  r.terms = std::move(store);
  r.start = std::move(start);
  const Term first = terms.variable("B", cells());
  const Term second = terms.variable("W", cells());
  const Term now = terms.variable("time", bits_to_count(turns.size()));
  const Term deadline = terms.number(now->width, turns.size());
  r.fields = {first, second, now};
  r.move = terms.variable("m", bits_to_count(cells()));
  r.move_count = static_cast<Move>(cells());

  Bits schedule(turns.size() + 1);
  for (std::size_t t = 0; t < turns.size(); ++t) schedule.set(t, turns[t] == Player::First);
  r.first_to_move = bit_of(operation(Op::ShiftRight, {terms.constant(schedule), now}), 0);

  const Term free = ~(first | second);
  const Term allowed = ite(is_zero(now), free & terms.constant(first_moves), free);
  const Term cell = operation(Op::ShiftLeft, {terms.number(cells(), 1), r.move});
  r.valid =
      is_zero(first & second) & ~less(deadline, now) & implies(is_zero(allowed), is_zero(free));
  r.legal = ~is_zero(cell & allowed);
  r.next = {ite(r.first_to_move, first | cell, first), ite(r.first_to_move, second, second | cell),
            operation(Op::Add, {now, terms.number(now->width, 1)})};

  Term first_done = owns_a_set(first, sets[0]);
  if (graph) first_done = first_done | connected(terms.graph(*graph), first);
  const Term second_done = owns_a_set(second, sets[1]);
  r.over = first_done | second_done | equal(now, deadline) | is_zero(free);
  r.won = {first_done & ~second_done, ~first_done | second_done};
  return r;
}

Position PositionalGame::position(const Bits& first, const Bits& second, std::size_t time) const {
  Position position = first;
  position.append(second);
  position.append(Bits::of(bits_to_count(turns.size()), time));
  return position;
}

Bits PositionalGame::stones(const Position& position, Player player) const {
  return position.slice(index_of(player) * cells(), cells());
}

std::size_t PositionalGame::time(const Position& position) const {
  return position.slice(2 * cells(), bits_to_count(turns.size())).low_word();
}

}  // namespace winproof

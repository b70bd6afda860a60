#include "trusted/kernel/impartial/impartial.hpp"

#include <algorithm>
#include <utility>

#include "trusted/kernel/core/term_tools.hpp"

namespace winproof {
namespace {

// The move gains a top bit. If that is set, the other bits are the spare heap's new size.
void add_spare_heap(GameRules& r, std::size_t width) {
  Terms& terms = *r.terms;
  const Term spare = terms.variable("n", width);
  const std::size_t low_width = std::max(width, r.move->width);
  const Term move = terms.variable("m", low_width + 1);
  const Term low = extract(move, 0, low_width);
  const Term in_spare = bit_of(move, low_width);
  const Term own_move = extract(move, 0, r.move->width);
  const auto own = [&](Term rule) { return terms.substitute(rule, {&r.move, 1}, {&own_move, 1}); };

  Term own_legal = ~r.over & equal(zero_extend(own_move, low_width), low) & own(r.legal);
  if (r.move_count) own_legal = own_legal & ~less(terms.number(low_width, *r.move_count - 1), low);
  r.legal = ite(in_spare, less(low, zero_extend(spare, low_width)), own_legal);
  for (std::size_t i = 0; i < r.next.size(); ++i) {
    r.next[i] = ite(in_spare, r.fields[i], own(r.next[i]));
  }
  r.next.push_back(ite(in_spare, extract(move, 0, width), spare));
  const Term empty_it = operation(Op::Concat, {terms.boolean(true), terms.number(low_width, 0)});
  r.some_move = ite(r.over, empty_it, zero_extend(r.some_move, move->width));
  r.over = r.over & is_zero(spare);
  r.rank = operation(Op::Concat, {r.rank, spare});
  r.fields.push_back(spare);
  r.start.append(Bits(width));
  r.move = move;
  if (r.move_count && low_width < 16) {
    r.move_count = (Move{1} << low_width) + (Move{1} << width);
  } else {
    r.move_count.reset();
  }
}

// The game's own rules must not see what is added here, or its moves could depend on the turn.
void require_own_variables(const GameRules& r) {
  TermSet own(r.fields.begin(), r.fields.end());
  own.insert(r.move);
  std::vector<Term> rules = r.next;
  rules.insert(rules.end(), {r.valid, r.over, r.legal});
  for (const Term part : subterms(rules, own)) {
    require(!part->is_free(), "an impartial game's rules use more than its fields and its move");
  }
}

GameRules with_two_players(GameRules rules, std::size_t spare_width, bool misere) {
  require_own_variables(rules);
  if (spare_width > 0) add_spare_heap(rules, spare_width);
  const Term turn = rules.terms->variable("b", 1);
  rules.fields.push_back(turn);
  rules.next.push_back(~turn);
  rules.start.append(Bits::of(1, 1));
  rules.first_to_move = turn;
  rules.won = {~turn, turn};
  if (misere) std::swap(rules.won[0], rules.won[1]);
  return rules;
}

}  // namespace

ImpartialGame::ImpartialGame(GameRules own, std::size_t spare_width, bool misere)
    : Game(with_two_players(std::move(own), misere ? 0 : spare_width, misere)),
      spare_width_(misere ? 0 : spare_width),
      misere_(misere) {}

Position ImpartialGame::completed(Bits own_fields) const {
  own_fields.append(Bits(spare_width_));
  own_fields.append(Bits::of(1, 1));
  return own_fields;
}

Word ImpartialGame::spare_heap(const Position& position) const {
  return position.slice(position.width() - 1 - spare_width_, spare_width_).low_word();
}

Position ImpartialGame::with_spare_heap(Position position, Word size) const {
  const Bits bits = Bits::of(spare_width_, size);
  const std::size_t low = position.width() - 1 - spare_width_;
  for (std::size_t i = 0; i < spare_width_; ++i) position.set(low + i, bits[i]);
  return position;
}

Position ImpartialGame::with_turn(Position position, Player mover) {
  position.set(position.width() - 1, mover == Player::First);
  return position;
}

Player ImpartialGame::turn_of(const Position& position) {
  return position[position.width() - 1] ? Player::First : Player::Second;
}

}  // namespace winproof

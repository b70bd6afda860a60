#include "trusted/games/impartial/impartial_game.hpp"

#include <fmt/core.h>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/value.hpp"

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

Term look_up_below(Term index, std::size_t bits, std::span<const Term> entries, Term otherwise) {
  if (entries.empty()) return otherwise;
  if (bits == 0) return entries[0];
  const std::size_t half = std::min(entries.size(), std::size_t{1} << (bits - 1));
  const Term low = look_up_below(index, bits - 1, entries.first(half), otherwise);
  const Term high = look_up_below(index, bits - 1, entries.subspan(half), otherwise);
  return low == high ? low : ite(bit_of(index, bits - 1), high, low);
}

}  // namespace

Term look_up(Term index, std::span<const Term> entries, Term otherwise) {
  const std::size_t bits = std::min(index->width, bits_for(entries.size()));
  const Term found = look_up_below(index, bits, entries, otherwise);
  if (bits == index->width) return found;
  return ite(is_zero(extract(index, bits, index->width - bits)), found, otherwise);
}

ImpartialRuleset::ImpartialRuleset(GameSource source) : Ruleset(std::move(source)) {}

void ImpartialRuleset::set_impartial_rules(GameRules rules, std::size_t spare_width) {
  spare_width_ = misere() ? 0 : spare_width;
  if (spare_width_ > 0) add_spare_heap(rules, spare_width_);
  const Term turn = rules.terms->variable("b", 1);
  rules.fields.push_back(turn);
  rules.next.push_back(~turn);
  rules.start.append(Bits::of(1, 1));
  rules.first_to_move = turn;
  rules.won = {~turn, turn};
  if (misere()) std::swap(rules.won[0], rules.won[1]);
  set_rules(std::move(rules));
}

Position ImpartialRuleset::completed(Bits own_fields) const {
  own_fields.append(Bits(spare_width_));
  own_fields.append(Bits::of(1, 1));
  return own_fields;
}

std::string ImpartialRuleset::title() const {
  return name() + (misere() ? ", in misère play" : ", in normal play");
}

std::string ImpartialRuleset::move_name(const Position& position, Move move) const {
  if (spare_width_ == 0 || game().rules().move->width > 32 || move < first_spare_move()) {
    return own_move_name(position, move);
  }
  return fmt::format("*{}", move - first_spare_move());
}

std::string ImpartialRuleset::position_text(const Position& position) const {
  const Word spare = spare_heap(position);
  return fmt::format("{}{}, with {} to move", own_position_text(position),
                     spare == 0 ? "" : fmt::format(" beside a Nim heap of {}", spare),
                     player_name(turn_of(position)));
}

Word ImpartialRuleset::spare_heap(const Position& position) const {
  return position.slice(position.width() - 1 - spare_width_, spare_width_).low_word();
}

Position ImpartialRuleset::with_spare_heap(Position position, Word size) const {
  const Bits bits = Bits::of(spare_width_, size);
  const std::size_t low = position.width() - 1 - spare_width_;
  for (std::size_t i = 0; i < spare_width_; ++i) position.set(low + i, bits[i]);
  return position;
}

Position ImpartialRuleset::with_turn(Position position, Player mover) {
  position.set(position.width() - 1, mover == Player::First);
  return position;
}

Player ImpartialRuleset::turn_of(const Position& position) {
  return position[position.width() - 1] ? Player::First : Player::Second;
}

}  // namespace winproof

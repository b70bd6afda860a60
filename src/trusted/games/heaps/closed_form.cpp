#include "trusted/games/heaps/closed_form.hpp"

#include <fmt/format.h>

#include "trusted/games/heaps/whole_number.hpp"

namespace winproof {
namespace {

// Balanced, so that any number of heaps stays within the limit on nesting.
std::string heaps_joined(std::size_t first, std::size_t count, char sign) {
  if (count == 1) return fmt::format("h{}", first);
  return fmt::format("({} {} {})", heaps_joined(first, count / 2, sign), sign,
                     heaps_joined(first + count / 2, count - count / 2, sign));
}

}  // namespace

ClosedForm::Says ClosedForm::at(std::span<const Term> heaps, Term spare) const {
  const auto [value, defined] = expression_terms(expression, *heaps[0]->store, heaps);
  return {defined, gives_nim_values ? same_number(value, {spare}) : ~is_zero(value.bits)};
}

Term ClosedForm::covers(std::span<const Term> heaps) const {
  Terms& terms = *heaps[0]->store;
  std::vector<Term> bounds;
  for (const Term heap : heaps) bounds.push_back(~less(terms.number(heap->width, largest), heap));
  return terms.all(bounds);
}

std::string ClosedForm::text(std::string range) const {
  std::vector<std::string> names;
  while (names.size() < heap_count) names.push_back(fmt::format("h{}", names.size() + 1));
  if (range.empty()) range = largest == ~Word{0} ? "below 2^64" : fmt::format("up to {}", largest);
  return fmt::format("For all heaps {} {}, {} {}.", fmt::join(names, ", "), range,
                     gives_nim_values ? "the nim value is"
                                      : "the player to move loses (a P-position) exactly when",
                     expression_text(expression));
}

Formula closed_form_statement(const HeapRuleset& ruleset, const ClosedForm& form) {
  // In the other games, a nim value can be too large for the spare heap.
  require(!ruleset.heap_rules().splits() && !ruleset.heap_rules().diagonal,
          "a closed form by induction needs moves that shrink one heap");
  require(form.heap_count == ruleset.heap_count() && form.largest <= ruleset.layout().largest(),
          "the closed form speaks of heaps that the model lacks");
  require(form.gives_nim_values == (ruleset.spare_width() > 0),
          "nim values, and they alone, need the spare heap of normal play");
  const Game& game = ruleset.game();
  const std::vector<Term>& fields = game.rules().fields;
  const auto heaps = std::span(fields).first(form.heap_count);
  const auto [defined, lost] = form.at(heaps, fields[form.heap_count]);
  const Term first_wins = game.rules().first_to_move ^ lost;
  return {fields,
          implies(form.covers(heaps), defined & equal(game.win(Player::First, fields), first_wins) &
                                          equal(game.win(Player::Second, fields), ~first_wins))};
}

ClosedForm misere_nim_form(const HeapRuleset& ruleset) {
  const std::size_t count = ruleset.heap_count();
  const std::string text =
      fmt::format("{} == ({} <= 1)", heaps_joined(1, count, '^'), heaps_joined(1, count, '|'));
  return {false, parse_expression(text, count), count, ruleset.layout().largest()};
}

bool misere_nim_lost(const Heaps& heaps) {
  Word sum = 0;
  for (const Word heap : heaps) sum ^= heap;
  return sum == (std::ranges::max(heaps) <= 1 ? 1 : 0);
}

}  // namespace winproof

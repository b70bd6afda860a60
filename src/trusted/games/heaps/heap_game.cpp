#include "trusted/games/heaps/heap_game.hpp"

#include <fmt/core.h>

#include <numeric>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Heaps starting_heaps(const HeapRules& rules, Ruleset::Options options) {
  Heaps heaps(rules.diagonal ? 2 : 1);
  const std::optional<std::string> count = take_option(options, "heap-count");
  if (count) {
    const Word number = parse_number(*count).value_or(0);
    if (number == 0)
      throw BadInput("--heap-count takes a positive number, not " + in_quotes(*count));
    heap_count_limit.check(number);
    heaps.resize(number);
  }
  if (const std::optional<std::string> given = take_option(options, "heaps")) {
    const std::size_t wanted = heaps.size();
    heaps = parse_heaps(*given);
    if (count && heaps.size() != wanted) throw BadInput("--heap-count disagrees with --heaps");
  }
  if (rules.diagonal && heaps.size() != 2) throw BadInput("Wythoff's game has exactly two heaps");
  return heaps;
}

// From the largest down, without empty heaps.
Heaps multiset_of(Heaps heaps) {
  std::erase(heaps, 0);
  std::ranges::sort(heaps, std::greater());
  return heaps;
}

}  // namespace

HeapRuleset::HeapRuleset(GameSource game_source)
    : ImpartialRuleset(std::move(game_source)),
      rules_(read_heap_rules(source())),
      start_(starting_heaps(rules_, source().options)),
      layout_(rules_, start_, !has_heaps()) {
  GameRules model = heap_model(rules_, layout_);
  model.start = packed(rules_.splits() ? multiset_of(start_) : start_);
  set_impartial_rules(std::move(model), source().options.contains("nim-heap") ? layout_.width : 0);
}

Bits HeapRuleset::packed(const Heaps& slots) const {
  Bits bits(layout_.slots * layout_.width);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    for (std::size_t i = 0; i < layout_.width; ++i) {
      if (test_bit({&slots[slot], 1}, i)) bits.set(slot * layout_.width + i);
    }
  }
  return bits;
}

Heaps HeapRuleset::heaps_of(const Position& position) const {
  Heaps heaps;
  for (std::size_t slot = 0; slot < layout_.slots; ++slot) {
    heaps.push_back(position.slice(slot * layout_.width, layout_.width).low_word());
  }
  if (!rules_.splits()) return heaps;
  heaps = multiset_of(heaps);
  if (heaps == multiset_of(start_)) return start_;
  return heaps.empty() ? Heaps{0} : Heaps(heaps.rbegin(), heaps.rend());
}

std::optional<Position> HeapRuleset::position_of(Heaps heaps) const {
  if (rules_.splits()) heaps = multiset_of(std::move(heaps));
  // An empty heap has no moves, so it can fill a slot that is left over.
  const bool fits = heaps.size() + (rules_.splits() ? 1 : 0) <= layout_.slots &&
                    std::ranges::all_of(heaps, [&](Word h) { return h <= layout_.largest(); });
  if (!fits || (rules_.diagonal && heaps.size() != 2)) return std::nullopt;
  return completed(packed(heaps));
}

std::vector<std::size_t> HeapRuleset::slot_order(const Heaps& heaps) const {
  std::vector<std::size_t> order(heaps.size() + (rules_.diagonal ? 1 : 0));
  std::iota(order.begin(), order.end(), 0);
  if (rules_.splits()) {
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(~heaps[i], i); });
  }
  return order;
}

Move HeapRuleset::move_number(const Heaps& heaps, const HeapMove& move) const {
  limits::moves.check(game().move_count());
  const std::vector<std::size_t> order = slot_order(heaps);
  const auto slot = static_cast<Word>(std::ranges::find(order, move.heap) - order.begin());
  const Word amount = rules_.is_nim() ? heaps[move.heap] - move.take : move.take;
  return static_cast<Move>((slot << layout_.amount_width | amount) << layout_.part_width |
                           move.part);
}

std::string HeapRuleset::own_move_name(const Position& position, Move move) const {
  const Heaps heaps = heaps_of(position);
  const Bits bits = Bits::of(192, move);
  const std::size_t low_width = layout_.part_width + layout_.amount_width;
  const std::size_t slot = bits.slice(low_width, layout_.slot_width).low_word();
  const std::vector<std::size_t> order = slot_order(heaps);
  if (slot >= order.size()) return std::to_string(move);
  const Word amount = bits.slice(layout_.part_width, layout_.amount_width).low_word();
  return heaps_text(
      heaps_after(heaps, {order[slot], rules_.is_nim() ? heaps[slot] - amount : amount,
                          bits.slice(0, layout_.part_width).low_word()}));
}

std::optional<Move> HeapRuleset::find_move(const Position& position, std::string_view name) const {
  if (!game().rules().move_count) {
    throw BadInput("these heaps have too many moves to name one; give the position by --heaps");
  }
  Heaps wanted;
  try {
    wanted = parse_heaps(name);
  } catch (const BadInput&) {
    return std::nullopt;
  }
  const Heaps heaps = heaps_of(position);
  std::optional<Move> found;
  visit_moves(rules_, heaps, [&](const HeapMove& move) {
    const Heaps after = heaps_after(heaps, move);
    const bool reordered = rules_.splits() && multiset_of(after) == multiset_of(wanted);
    if (after == wanted || (reordered && !found)) found = move_number(heaps, move);
    return after == wanted ? Onward::Stop : Onward::Continue;
  });
  return found;
}

std::vector<std::string> HeapRuleset::split_moves(std::string_view moves) const {
  return split_words(moves, " \t\r\n;");
}

std::string HeapRuleset::why_illegal(const Position& position, std::string_view /*name*/) const {
  const Heaps heaps = heaps_of(position);
  std::string names;
  visit_moves(rules_, heaps, [&](const HeapMove& move) {
    names += " " + heaps_text(heaps_after(heaps, move));
    return names.size() > 200 ? Onward::Stop : Onward::Continue;
  });
  return "a move is written as the heaps after it, and the legal moves are" + printable(names);
}

std::string HeapRuleset::own_position_text(const Position& position) const {
  const Heaps heaps = heaps_of(position);
  return (heaps.size() == 1 ? "a heap of " : "the heaps ") + heaps_text(heaps);
}

std::string HeapRuleset::legend() const {
  return fmt::format("A position is (its heaps{}, {}whether the first player is to move).",
                     rules_.splits() ? " from the largest down" : "",
                     spare_width() > 0 ? "a spare Nim heap, " : "");
}

}  // namespace winproof

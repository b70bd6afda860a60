#include "trusted/games/heaps/heap_game.hpp"

#include <fmt/format.h>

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

}  // namespace

HeapRuleset::HeapRuleset(GameSource game_source) : ImpartialRuleset(std::move(game_source)) {
  const HeapRules rules = read_heap_rules(source());
  set_game(std::make_unique<HeapGame>(rules, starting_heaps(rules, source().options), !has_heaps(),
                                      source().options.contains("nim-heap")));
}

Heaps HeapRuleset::canonical(Heaps heaps) const {
  return heap_rules().splits() ? multiset_of(std::move(heaps)) : heaps;
}

std::string HeapRuleset::own_move_name(const Position& position, Move move) const {
  const Heaps heaps = model().heaps_of(position);
  const std::optional<HeapMove> own = model().heap_move(heaps, move);
  return own ? heaps_text(heaps_after(heaps, *own)) : std::to_string(move);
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
  const Heaps heaps = model().heaps_of(position);
  std::optional<Move> found;
  visit_moves(heap_rules(), heaps, [&](const HeapMove& move) {
    const Heaps after = heaps_after(heaps, move);
    const bool reordered = canonical(after) == canonical(wanted);
    if (after == wanted || (reordered && !found)) found = model().move_number(heaps, move);
    return after == wanted ? Onward::Stop : Onward::Continue;
  });
  return found;
}

std::vector<std::string> HeapRuleset::split_moves(std::string_view moves) const {
  return split_words(moves, " \t\r\n;");
}

std::string HeapRuleset::why_illegal(const Position& position, std::string_view /*name*/) const {
  const Heaps heaps = model().heaps_of(position);
  std::string names;
  visit_moves(heap_rules(), heaps, [&](const HeapMove& move) {
    names += " " + heaps_text(heaps_after(heaps, move));
    return names.size() > 200 ? Onward::Stop : Onward::Continue;
  });
  return "a move is written as the heaps after it, and the legal moves are" + printable(names);
}

std::string HeapRuleset::own_position_text(const Position& position) const {
  const Heaps heaps = model().heaps_of(position);
  return (heaps.size() == 1 ? "a heap of " : "the heaps ") + heaps_text(heaps);
}

std::string HeapRuleset::legend() const {
  const HeapLayout& layout = model().layout();
  const bool splits = heap_rules().splits();
  std::string text =
      fmt::format("{}\nThe model has room for {} heap{}, each of at most {} tokens.",
                  legend_of(splits ? "its heaps from the largest down" : "its heaps"), layout.slots,
                  layout.slots == 1 ? "" : "s", layout.largest());
  if (!splits) return text;
  text += "\nA position is valid only if its heaps are in that order and the last one is empty";
  if (!layout.tokens) return text + ".";
  return text + fmt::format(", with at most {} tokens in all.", *layout.tokens);
}

}  // namespace winproof

#include "trusted/kernel/heaps/heap_model.hpp"

#include <numeric>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/kernel/core/term_tools.hpp"

namespace winproof {
namespace {

constexpr std::size_t spare_slots = 63;

class HeapModel {
 public:
  HeapModel(const HeapRules& rules, const HeapLayout& layout) : rules_(rules), layout_(layout) {
    for (std::size_t i = 1; i <= layout.slots; ++i) {
      model_.fields.push_back(terms_.variable("h" + std::to_string(i), layout.width));
    }
    const std::size_t low_width = layout.part_width + layout.amount_width;
    const Term move = model_.move = terms_.variable("m", low_width + layout.slot_width);
    const std::size_t choices = layout.slots + (rules.diagonal ? 1 : 0);
    if (low_width <= 16 && choices << low_width <= limits::moves.most) {
      model_.move_count = static_cast<Move>(choices << low_width);
    }
    const auto piece = [&](std::size_t low, std::size_t width, std::size_t widened) {
      return width == 0 ? terms_.number(widened, 0)
                        : zero_extend(extract(move, low, width), widened);
    };
    part_ = piece(0, layout.part_width, layout.width);
    amount_ = piece(layout.part_width, layout.amount_width, layout.width);
    slot_ = piece(low_width, layout.slot_width, bits_for(choices));
  }

  GameRules build() {
    const std::vector<Term>& heaps = model_.fields;
    std::vector<Term> choices = heaps;
    if (rules_.diagonal) choices.push_back(ite(less(heaps[0], heaps[1]), heaps[0], heaps[1]));
    // A slot past the end counts as an empty heap, which has no move.
    const Term heap = look_up(slot_, choices, size(0));
    model_.legal = rules_.is_nim() ? less(amount_, heap) : legal(heap);
    model_.next = rules_.splits() ? sorted_next(heap) : next_in_place();
    model_.valid = rules_.splits() ? sorted() : terms_.boolean(true);
    // The first heap is the highest part, so this falls in both layouts.
    model_.rank = join_bits(std::vector(heaps.rbegin(), heaps.rend()));
    add_endings();
    return model_;
  }

 private:
  Term size(Word value) const { return terms_.number(layout_.width, value); }
  Term is_slot(std::size_t slot) const { return equal(slot_, terms_.number(slot_->width, slot)); }
  static Term minus(Term a, Term b) { return operation(Op::Subtract, {a, b}); }

  Term at_least(Term number, Word bound) const {
    return bound > layout_.largest() ? terms_.boolean(false) : ~less(number, size(bound));
  }
  Term within(Term number, const HeapRules::Take& take) const {
    return at_least(number, take.least) &
           ~less(size(std::min(take.most, layout_.largest())), number);
  }

  Term legal(Term heap) const {
    const Term rest = minus(heap, amount_);
    const Term other = minus(rest, part_);
    const Term two =
        less(part_, rest) & (rules_.unequal ? less(part_, other) : ~less(other, part_));
    std::vector<Term> ways;
    for (const HeapRules::Take& take : rules_.takes) {
      const Term whole =
          ite(is_zero(rest), terms_.boolean(take.leave_none), terms_.boolean(take.leave_one));
      ways.push_back(within(amount_, take) &
                     ite(is_zero(part_), whole, take.leave_two ? two : terms_.boolean(false)));
    }
    return ~less(heap, amount_) & terms_.any(ways);
  }

  std::vector<Term> next_in_place() const {
    std::vector<Term> next;
    for (const Term heap : model_.fields) {
      const Term chosen =
          rules_.diagonal ? is_slot(next.size()) | is_slot(2) : is_slot(next.size());
      next.push_back(ite(chosen, rules_.is_nim() ? amount_ : minus(heap, amount_), heap));
    }
    return next;
  }

  // Takes the heap out, then puts each part in at its place in the order.
  std::vector<Term> sorted_next(Term heap) const {
    std::vector<Term> list = model_.fields;
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Term following = i + 1 < list.size() ? list[i + 1] : size(0);
      list[i] = ite(less(terms_.number(slot_->width, i), slot_), list[i], following);
    }
    for (const Term part : {minus(minus(heap, amount_), part_), part_}) {
      for (std::size_t i = list.size(); i-- > 0;) {
        const Term incoming = i == 0 ? part : ite(less(list[i - 1], part), list[i - 1], part);
        list[i] = ite(less(list[i], part), incoming, list[i]);
      }
    }
    return list;
  }

  Term sorted() const {
    const std::vector<Term>& heaps = model_.fields;
    std::vector<Term> conditions{is_zero(heaps.back())};
    for (std::size_t i = 1; i < heaps.size(); ++i) {
      conditions.push_back(~less(heaps[i - 1], heaps[i]));
    }
    if (layout_.tokens) {
      const std::size_t wide = layout_.width + bits_for(heaps.size());
      Term total = terms_.number(wide, 0);
      for (const Term heap : heaps) total = operation(Op::Add, {total, zero_extend(heap, wide)});
      conditions.push_back(~less(terms_.number(wide, *layout_.tokens), total));
    }
    return terms_.all(conditions);
  }

  Term move_term(std::size_t slot, Term amount, Word part) const {
    std::vector<Term> pieces{extract(amount, 0, layout_.amount_width)};
    if (layout_.part_width > 0) {
      pieces.insert(pieces.begin(), terms_.number(layout_.part_width, part));
    }
    if (layout_.slot_width > 0) pieces.push_back(terms_.number(layout_.slot_width, slot));
    return join_bits(pieces);
  }

  // A heap that has any move of some kind has the simplest move of that kind.
  void add_endings() {
    std::vector<Term> possible;
    model_.some_move = terms_.number(model_.move->width, 0);
    for (std::size_t slot = 0; slot < layout_.slots; ++slot) {
      const Term heap = model_.fields[slot];
      const auto offer = [&](Term when, Term amount, Word part) {
        possible.push_back(when);
        const Term move = move_term(slot, rules_.is_nim() ? size(0) : amount, part);
        model_.some_move = ite(when, move, model_.some_move);
      };
      for (const HeapRules::Take& take : rules_.takes) {
        if (take.least > layout_.largest()) continue;
        const Term least = size(take.least);
        if (take.leave_none) offer(within(heap, take), heap, 0);
        if (take.leave_one) offer(less(least, heap), least, 0);
        if (take.leave_two) offer(at_least(heap, take.least + (rules_.unequal ? 3 : 2)), least, 1);
      }
    }
    model_.over = ~terms_.any(possible);
  }

  const HeapRules& rules_;
  const HeapLayout& layout_;
  GameRules model_;
  Terms& terms_ = *model_.terms;
  Term part_;
  Term amount_;
  Term slot_;
};

Bits packed(const HeapLayout& layout, const Heaps& slots) {
  Bits bits(layout.slots * layout.width);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    for (std::size_t i = 0; i < layout.width; ++i) {
      if (test_bit({&slots[slot], 1}, i)) bits.set(slot * layout.width + i);
    }
  }
  return bits;
}

GameRules heap_model(const HeapRules& rules, const HeapLayout& layout, const Heaps& start) {
  GameRules model = HeapModel(rules, layout).build();
  model.start = packed(layout, rules.splits() ? multiset_of(start) : start);
  return model;
}

// What the model and the rules on numbers both take for granted.
const HeapRules& well_made(const HeapRules& rules, const Heaps& start) {
  require(!rules.takes.empty() && !start.empty(), "a heap game needs a move and a heap");
  require(std::ranges::is_sorted(rules.takes, {}, &HeapRules::Take::most),
          "the moves of a heap game are out of order");
  for (const HeapRules::Take& take : rules.takes) {
    require(take.least > 0 || !(take.leave_none || take.leave_one), "a move changes nothing");
  }
  require(!rules.diagonal || (start.size() == 2 && HeapRules{rules.takes}.is_nim()),
          "Wythoff's game is Nim on two heaps");
  return rules;
}

}  // namespace

HeapLayout::HeapLayout(const HeapRules& rules, const Heaps& start, bool unbounded)
    : slots(start.size()),
      width(unbounded ? 64 : std::max<std::size_t>(2, bits_for(std::ranges::max(start)))),
      amount_width(bits_for(std::min(rules.takes.back().most, largest()))) {
  if (rules.splits()) {
    const std::size_t room = start.size() + spare_slots;
    Word total = unbounded ? room + 1 : 0;
    for (const Word heap : start) total += std::min<Word>(heap, room + 1);
    if (total <= room) tokens = total;
    slots = std::min<std::size_t>(total, room) + 1;
    part_width = width - 1;
  }
  const std::size_t last_slot = rules.diagonal ? 2 : slots - 1;
  slot_width = last_slot == 0 ? 0 : bits_for(last_slot);
  Limit{"heaps times kinds of move", 1U << 17U}.check(slots * rules.takes.size());
}

HeapGame::HeapGame(const HeapRules& rules, const Heaps& start, bool unbounded, bool spare_heap)
    : HeapGame(rules, start, HeapLayout(well_made(rules, start), start, unbounded), spare_heap) {}

HeapGame::HeapGame(const HeapRules& rules, const Heaps& start, const HeapLayout& layout,
                   bool spare_heap)
    : ImpartialGame(heap_model(rules, layout, start), spare_heap ? layout.width : 0, rules.misere),
      heap_rules_(rules),
      start_(start),
      layout_(layout) {}

Heaps HeapGame::heaps_of(const Position& position) const {
  Heaps heaps;
  for (std::size_t slot = 0; slot < layout_.slots; ++slot) {
    heaps.push_back(position.slice(slot * layout_.width, layout_.width).low_word());
  }
  if (!heap_rules_.splits()) return heaps;
  heaps = multiset_of(heaps);
  if (heaps == multiset_of(start_)) return start_;
  return heaps.empty() ? Heaps{0} : Heaps(heaps.rbegin(), heaps.rend());
}

std::optional<Position> HeapGame::position_of(Heaps heaps) const {
  if (heap_rules_.splits()) heaps = multiset_of(std::move(heaps));
  // An empty heap has no moves, so it can fill a slot that is left over.
  const bool fits = heaps.size() + (heap_rules_.splits() ? 1 : 0) <= layout_.slots &&
                    std::ranges::all_of(heaps, [&](Word h) { return h <= layout_.largest(); });
  if (!fits || (heap_rules_.diagonal && heaps.size() != 2)) return std::nullopt;
  return completed(packed(layout_, heaps));
}

std::vector<std::size_t> HeapGame::slot_order(const Heaps& heaps) const {
  std::vector<std::size_t> order(heaps.size() + (heap_rules_.diagonal ? 1 : 0));
  std::iota(order.begin(), order.end(), 0);
  if (heap_rules_.splits()) {
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(~heaps[i], i); });
  }
  return order;
}

Move HeapGame::move_number(const Heaps& heaps, const HeapMove& move) const {
  limits::moves.check(move_count());
  const std::vector<std::size_t> order = slot_order(heaps);
  const auto slot = static_cast<Word>(std::ranges::find(order, move.heap) - order.begin());
  const Word amount = heap_rules_.is_nim() ? heaps[move.heap] - move.take : move.take;
  return static_cast<Move>((slot << layout_.amount_width | amount) << layout_.part_width |
                           move.part);
}

std::optional<HeapMove> HeapGame::heap_move(const Heaps& heaps, Move move) const {
  const Bits bits = Bits::of(192, move);
  const std::size_t low_width = layout_.part_width + layout_.amount_width;
  const std::size_t slot = bits.slice(low_width, layout_.slot_width).low_word();
  const std::vector<std::size_t> order = slot_order(heaps);
  if (slot >= order.size()) return std::nullopt;
  const Word amount = bits.slice(layout_.part_width, layout_.amount_width).low_word();
  return HeapMove{order[slot], heap_rules_.is_nim() ? heaps[slot] - amount : amount,
                  bits.slice(0, layout_.part_width).low_word()};
}

const HeapGame& heap_game_of(const Game& game) {
  const auto* heap_game = dynamic_cast<const HeapGame*>(&game);
  require(heap_game != nullptr, "the game is not a heap game");
  return *heap_game;
}

}  // namespace winproof

#include "search/compiled/bit_patterns.hpp"

#include <algorithm>

#include "search/compiled/simplify.hpp"
#include "trusted/kernel/core/term_tools.hpp"

namespace winproof::compiled {
namespace {

void add_pieces(const Piece& whole, std::vector<Piece>& pieces) {
  const auto [term, from, to, width] = whole;
  if (term->op == Op::Extract) {
    add_pieces({term->args[0], from + term->index, to, width}, pieces);
  } else if (term->op == Op::Concat) {
    const std::size_t border = term->args[1]->width;
    const std::size_t below = from < border ? std::min(width, border - from) : 0;
    if (below > 0) add_pieces({term->args[1], from, to, below}, pieces);
    if (below == width) return;
    add_pieces({term->args[0], from + below - border, to + below, width - below}, pieces);
  } else if (!is_all(term, false)) {
    pieces.push_back(whole);
  }
}

// How many bits the sum adds to the count, or nothing if it is no such sum or may overflow.
std::optional<std::size_t> add_bits(Term sum, BitCount& count) {
  if (sum->op == Op::Concat && is_all(sum->args[0], false)) return add_bits(sum->args[1], count);
  if (sum->op == Op::Add) {
    const std::optional<std::size_t> left = add_bits(sum->args[0], count);
    const std::optional<std::size_t> right = left ? add_bits(sum->args[1], count) : std::nullopt;
    if (!left || !right || bits_for(*left + *right) > sum->width) return std::nullopt;
    return *left + *right;
  }
  if (sum->op != Op::Extract || sum->width != 1) return std::nullopt;
  if (!count.source) count = {sum->args[0], Bits(sum->args[0]->width)};
  if (count.source != sum->args[0] || count.mask[sum->index]) return std::nullopt;
  count.mask.set(sum->index);
  return 1;
}

}  // namespace

std::vector<Piece> pieces_of(Term term) {
  std::vector<Piece> pieces;
  add_pieces({term, 0, 0, term->width}, pieces);
  return pieces;
}

std::vector<std::vector<Piece>> pieces_by_word(std::span<const Term> terms) {
  std::vector<std::vector<Piece>> words;
  std::size_t place = 0;
  for (const Term term : terms) {
    for (std::size_t from = 0; from < term->width;) {
      if (place % 64 == 0) words.emplace_back();
      const std::size_t width = std::min(term->width - from, 64 - place % 64);
      add_pieces({term, from, place % 64, width}, words.back());
      from += width;
      place += width;
    }
  }
  return words;
}

std::vector<Shift> shifts_of(std::span<const Piece> pieces, std::size_t width) {
  std::vector<Shift> shifts;
  for (const Piece& piece : pieces) {
    const auto distance =
        static_cast<std::ptrdiff_t>(piece.to) - static_cast<std::ptrdiff_t>(piece.from);
    auto shift = std::ranges::find_if(shifts, [&](const Shift& other) {
      return other.source == piece.source && other.distance == distance;
    });
    if (shift == shifts.end()) shift = shifts.insert(shift, {piece.source, distance, Bits(width)});
    for (std::size_t i = 0; i < piece.width; ++i) shift->mask.set(piece.to + i);
  }
  return shifts;
}

std::optional<BitCount> as_bit_count(Term term) {
  BitCount count;
  return add_bits(term, count) ? std::optional(count) : std::nullopt;
}

}  // namespace winproof::compiled

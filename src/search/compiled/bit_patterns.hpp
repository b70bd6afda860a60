// Rules build permutations and counts from single bits. A processor does them a word at a time, so
// they are recognised again here.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "trusted/kernel/core/term.hpp"

namespace winproof::compiled {

// `width` bits of `source`, from bit `from` up, which go to bit `to` and above.
struct Piece {
  Term source;
  std::size_t from;
  std::size_t to;
  std::size_t width;
};

// Sees through Concat and Extract, so no source is one of those.
std::vector<Piece> pieces_of(Term term);
// The pieces of each word of the terms, which are joined with the first lowest.
std::vector<std::vector<Piece>> pieces_by_word(std::span<const Term> terms);

// The source is shifted left by `distance`, and then masked.
struct Shift {
  Term source;
  std::ptrdiff_t distance;
  Bits mask;
};
// As few as give the pieces, in a result of `width` bits.
std::vector<Shift> shifts_of(std::span<const Piece> pieces, std::size_t width);

// The number of ones in `source & mask`.
struct BitCount {
  Term source;
  Bits mask;
};
std::optional<BitCount> as_bit_count(Term term);

}  // namespace winproof::compiled

#include "trusted/kernel/core/term_tools.hpp"

#include <algorithm>
#include <bit>

#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

Term look_up_below(Term index, std::size_t bits, std::span<const Term> entries, Term otherwise) {
  if (entries.empty()) return otherwise;
  if (bits == 0) return entries[0];
  const std::size_t half = std::min(entries.size(), std::size_t{1} << (bits - 1));
  const Term low = look_up_below(index, bits - 1, entries.first(half), otherwise);
  const Term high = look_up_below(index, bits - 1, entries.subspan(half), otherwise);
  return low == high ? low : ite(bit_of(index, bits - 1), high, low);
}

}  // namespace

std::size_t bits_for(std::uint64_t value) {
  return static_cast<std::size_t>(64 - std::countl_zero(value | 1U));
}

Term zero_extend(Term term, std::size_t width) {
  if (term->width == width) return term;
  limits::width.check(width);
  if (term->op == Op::Constant) return term->store->constant(Bits(width, term->value.words()));
  return operation(Op::Concat, {term->store->number(width - term->width, 0), term});
}

Term join_bits(std::span<const Term> parts) {
  if (parts.size() == 1) return parts[0];
  const std::size_t half = parts.size() / 2;
  return operation(Op::Concat, {join_bits(parts.subspan(half)), join_bits(parts.first(half))});
}

Term look_up(Term index, std::span<const Term> entries, Term otherwise) {
  const std::size_t bits = std::min(index->width, bits_for(entries.size()));
  const Term found = look_up_below(index, bits, entries, otherwise);
  if (bits == index->width) return found;
  return ite(is_zero(extract(index, bits, index->width - bits)), found, otherwise);
}

}  // namespace winproof

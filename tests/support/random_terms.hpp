// Seeded random terms, with every operator on bit-vectors.
#pragma once

#include <string>
#include <vector>

#include "support/random.hpp"
#include "trusted/kernel/core/term.hpp"

namespace winproof::testing {

// Draws terms over one variable of each of a few widths.
class RandomTerms {
 public:
  RandomTerms(std::uint64_t seed, const std::vector<std::size_t>& widths) : random(seed) {
    for (const std::size_t width : widths) {
      variables.push_back(terms.variable("v" + std::to_string(variables.size()), width));
    }
  }

  Term draw(std::size_t width, int depth) {
    if (depth == 0) return leaf(width);
    const auto op = static_cast<Op>(3 + random.below(16));
    const auto below = [&](std::size_t own) { return draw(own, depth - 1); };
    const std::size_t other = random.pick(variables)->width;
    if (op == Op::Not) return ~below(width);
    if (op == Op::Ite) return operation(op, {below(1), below(width), below(width)});
    if (op == Op::Extract) return extract(below(width + other), random.below(other + 1), width);
    if (op == Op::ShiftLeft || op == Op::ShiftRight) {
      return operation(op, {below(width), below(other)});
    }
    if (op == Op::Concat) {
      if (width == 1) return below(1);
      const std::size_t low = 1 + random.below(width - 1);
      return operation(op, {below(width - low), below(low)});
    }
    if (op != Op::Equal && op != Op::Less) return operation(op, {below(width), below(width)});
    const Term test = operation(op, {below(other), below(other)});
    return width == 1 ? test : operation(Op::Ite, {test, below(width), below(width)});
  }

  Random random;
  Terms terms;
  std::vector<Term> variables;

 private:
  Term leaf(std::size_t width) {
    const Term variable = random.pick(variables);
    if (variable->width < width) return terms.constant(random.bits(width));
    return extract(variable, random.below(variable->width - width + 1), width);
  }
};

}  // namespace winproof::testing

// The conjunctive normal form of a statement over its Win atoms. What holds no Win is left whole.
#pragma once

#include <optional>
#include <vector>

#include "trusted/kernel/core/term.hpp"

namespace winproof {

struct WinLiteral {
  Term atom;
  bool positive;

  bool operator==(const WinLiteral&) const = default;
};

// If all the conditions hold, one of the literals does.
struct WinClause {
  std::vector<Term> conditions;
  std::vector<WinLiteral> literals;
};

// Absent if a Win is inside anything but Boolean connectives, or if there would be too many
// clauses.
std::optional<std::vector<WinClause>> win_clauses(Term statement);

// Whether the clauses say in so many words that `fact` holds under the conditions of `clause`.
bool follows(Term fact, const WinClause& clause, std::span<const WinClause> clauses);

}  // namespace winproof

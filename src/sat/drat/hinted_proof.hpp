// LRAT in memory, and from there to a checker or a file.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "trusted/kernel/core/lrat.hpp"

namespace winproof::drat {

// A clause number. A negative one opens the hints for that clause's resolvent in a RAT step.
using Hint = std::int32_t;

// Numbered like a Refutation. Every hint is unit until the conflict. There are no deletions:
// RAT steps count on each clause being gone after the last line that names it.
struct HintedProof {
  ClauseId originals = 0;
  std::vector<Literal> literals;  // each clause ends with 0; a RAT step's pivot comes first
  std::vector<Hint> hints;        // one list for each clause, ending with 0
};

struct HintedLine {
  std::span<const Literal> literals;
  std::span<const Hint> hints;
};

std::vector<HintedLine> lines_of(const HintedProof& proof);

// Only the lines that the last one rests on.
HintedProof trimmed(const HintedProof& proof);

// The same proof, citing no clause that repeats a literal: cake_lpr takes that for two literals.
// Such clauses of the formula get a clean copy first.
HintedProof without_repeats(const Cnf& cnf, const HintedProof& proof);

// Goes through the lines, and deletes each clause as early as it can.
void replay(const HintedProof& proof, const std::function<void(Hint id, HintedLine)>& add,
            const std::function<void(std::span<const Hint>)>& remove);

// Text LRAT, in pieces.
void write_lrat(const HintedProof& proof, const std::function<void(std::string_view)>& write);

}  // namespace winproof::drat

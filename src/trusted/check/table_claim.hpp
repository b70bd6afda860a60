// The claim of a table: the outcomes, and perhaps the nim values, of many positions of one game.
// docs/validate.md gives its bytes.
#pragma once

#include <optional>
#include <span>

#include "trusted/check/decoder.hpp"
#include "trusted/check/finding.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof {

struct RowValue {
  Outcome outcome = Outcome::Win;
  std::optional<Word> nim_value;
};

// Reads the body of a Record::ClaimTable, and rejects it unless the theorems prove every row. The
// rules must be those of the theorems, and in a heap game the very same object.
Finding read_table_claim(Decoder& in, const Ruleset& ruleset, std::span<const Theorem> theorems);

}  // namespace winproof

// Reads a table of claims as spreadsheets and scripts save it, or an OEIS b-file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "trusted/check/finding.hpp"

namespace winproof {

struct ClaimedRow {
  std::uint32_t line = 0;
  std::string position;  // moves, or heaps
  std::optional<Outcome> outcome;
  std::optional<Word> nim_value;
};

struct ClaimedTable {
  std::string file;  // for messages
  bool by_heaps = false;
  std::vector<ClaimedRow> rows;           // those that claim something; at least one
  std::vector<std::uint32_t> blank_rows;  // the lines of those with a position but no claim
};

// Throws BadInput, with the file, the line and the cause.
ClaimedTable read_table(std::string_view text, const std::string& file);

}  // namespace winproof

// Writes terms as a function in LLVM's textual IR. What depends only on the position is computed
// once, and the rest for several moves at a time, one in each lane of a vector.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trusted/kernel/core/game.hpp"

namespace winproof::compiled {

// A row of output for each move. Its groups each begin a word, and hold their terms lowest first.
struct RowTerms {
  std::vector<Term> fields;
  Term move;
  std::vector<std::vector<Term>> groups;

  std::size_t row_words() const;
};

// It may read this many moves past `count`, whatever they hold, and write as many rows too many.
inline constexpr std::size_t slack = 3;
using RowFunction = void (*)(const Word* position, const Move* moves, std::size_t count,
                             Word* rows);
inline constexpr const char* function_name = "rows";

struct Listing {
  std::string text;
  std::size_t lanes = 1;
  std::size_t operations = 0;  // on words or vectors, in one pass of the loop
};

// Absent for terms that machine words do not serve: Connected, and those that are huge.
std::optional<Listing> llvm_listing(const RowTerms& row);

}  // namespace winproof::compiled

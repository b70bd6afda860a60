// Some terms over a position and a move, evaluated one position at a time: by the lanes at first,
// and as machine code once that pays.
#pragma once

#include "search/compiled/lazy_code.hpp"
#include "search/general/lane_program.hpp"

namespace winproof::general {

class Routine {
 public:
  explicit Routine(const compiled::RowTerms& row);

  // Valid until the next call.
  std::span<const Word> operator()(std::span<const Word> position, Move move = 0);

 private:
  std::size_t position_width_ = 0;
  std::size_t move_width_;
  std::size_t row_words_;
  LaneProgram lanes_;
  compiled::LazyCode code_;
  std::vector<Word> rows_;
};

}  // namespace winproof::general

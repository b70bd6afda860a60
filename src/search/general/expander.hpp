// A game's rules, compiled to make all the children of a position in one pass: a move in each lane.
#pragma once

#include <span>
#include <vector>

#include "search/general/lane_program.hpp"
#include "trusted/kernel/core/machine.hpp"

namespace winproof::general {

// A row is the words of a position, and then what the rules say of it, from bit 0 up:
//   valid, over, first to move, won by each, the score of each, one bit for each legal move
using Row = std::span<const Word>;

class Expander {
 public:
  explicit Expander(const Game& game);

  std::size_t row_words() const { return row_words_; }
  std::size_t gate_count() const { return next_.gate_count() + inspect_.gate_count(); }

  void describe(const Position& position, std::span<Word> row);
  // Writes one row for each move. `rows` must not overlap `parent`.
  void expand(Row parent, std::span<const Move> moves, std::span<Word> rows);

  Row position(Row row) const { return row.first(position_words_); }
  Status status(Row row) const {
    const Word facts = row[position_words_];
    const auto flag = [&](unsigned bit) { return ((facts >> bit) & 1U) != 0; };
    const auto score = [&](std::size_t side) {
      const Word shifted = facts >> (flag_count + side * score_width_);
      return static_cast<std::uint16_t>(shifted & ((Word{1} << score_width_) - 1));
    };
    return {.valid = flag(0),
            .over = flag(1),
            .mover = flag(2) ? Player::First : Player::Second,
            .won = {flag(3), flag(4)},
            .score = {score(0), score(1)}};
  }
  std::size_t count_moves(Row row) const;
  void list_moves(Row row, std::vector<Move>& moves) const;

 private:
  static constexpr std::size_t flag_count = 5;

  std::size_t first_move_bit() const { return flag_count + 2 * score_width_; }

  std::size_t position_width_;
  std::size_t position_words_;
  std::size_t move_width_;
  std::size_t score_width_;
  std::size_t row_words_;
  LaneProgram next_;
  LaneProgram inspect_;
};

}  // namespace winproof::general

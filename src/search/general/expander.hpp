// A game's rules, made to give all the children of a position in one pass: a move in each lane.
// The lanes are the bits of a word at first, and the parts of a vector once the rules are compiled.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "search/compiled/lazy_code.hpp"
#include "search/general/lane_program.hpp"
#include "search/general/search_rules.hpp"
#include "trusted/kernel/core/machine.hpp"

namespace winproof::general {

// A row is the words of a position; a word for the `order` of the move to it, if the rules have
// one; and then what the rules say of the position, from bit 0 up:
//   valid, over, first to move, won by each, the score of each, one bit for each legal move
using Row = std::span<const Word>;

// Not thread-safe, but each thread can have a copy.
class Expander {
 public:
  explicit Expander(const SearchRules& rules);

  std::size_t row_words() const { return row_words_; }
  std::size_t gate_count() const { return next_.gate_count() + inspect_.gate_count(); }
  bool is_compiled() const { return expand_code_.function() != nullptr; }
  void compile_now() { expand_code_.compile_now(); }

  void describe(Row position, std::span<Word> row);
  // Writes one row for each move. `rows` must not overlap `parent`. Both it and the moves need room
  // for compiled::slack more.
  void expand(Row parent, std::span<const Move> moves, std::span<Word> rows) {
    if (!is_compiled()) return interpret(parent, moves, rows);
    expand_code_.function()(parent.data(), moves.data(), moves.size(), rows.data());
  }

  Row position(Row row) const { return row.first(position_words_); }
  bool has_order() const { return facts_at_ > position_words_; }
  Word order(Row row) const { return row[position_words_]; }
  Status status(Row row) const {
    const Word facts = row[facts_at_];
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

  std::size_t count_moves(Row row) const {
    int count = std::popcount(row[facts_at_] >> first_move_bit());
    for (const Word word : row.subspan(facts_at_ + 1)) count += std::popcount(word);
    return static_cast<std::size_t>(count);
  }

  // Puts the legal moves at the front of `moves`, with room after them, and returns their count.
  std::size_t list_moves(Row row, std::vector<Move>& moves) const {
    const std::size_t count = count_moves(row);
    if (moves.size() < count + compiled::slack) moves.resize(count + compiled::slack);
    Move* next = moves.data();
    const Row facts = row.subspan(facts_at_);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      Word rest = i == 0 ? facts[0] >> first_move_bit() << first_move_bit() : facts[i];
      for (; rest != 0; rest &= rest - 1) {
        const std::size_t bit = 64 * i + static_cast<std::size_t>(std::countr_zero(rest));
        *next++ = static_cast<Move>(bit - first_move_bit());
      }
    }
    return count;
  }

 private:
  static constexpr std::size_t flag_count = 5;

  std::size_t first_move_bit() const { return flag_count + 2 * score_width_; }
  void interpret(Row parent, std::span<const Move> moves, std::span<Word> rows);

  std::size_t position_width_;
  std::size_t position_words_;
  std::size_t facts_at_;
  std::size_t move_width_;
  std::size_t score_width_;
  std::size_t row_words_;
  LaneProgram next_;
  LaneProgram inspect_;
  compiled::LazyCode expand_code_;
  compiled::LazyCode describe_code_;
};

}  // namespace winproof::general

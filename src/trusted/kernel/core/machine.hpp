// A game's rules, compiled to evaluate many positions at once. It exists only for speed: it gives
// the same answers as Game::value.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "trusted/kernel/core/game.hpp"
#include "trusted/kernel/core/program.hpp"

namespace winproof {

struct Status {
  bool valid = false;
  bool over = false;
  Player mover = Player::First;
  std::array<bool, 2> won = {};
  std::array<std::uint16_t, 2> score = {};  // zero in a game without scores
};

// A row of the variables' bits, in order, gives a row of those of `outputs`.
Program compile(const std::vector<Term>& variables, const std::vector<Term>& outputs);

// Positions travel as rows of position_words() words, one after another. Thread-safe.
class Machine {
 public:
  explicit Machine(const Game& game);

  std::size_t position_words() const { return position_words_; }
  std::size_t move_words() const { return legal_.output_words(); }

  std::vector<Status> status(std::span<const Word> positions) const;

  // For each position, move_words() words in which bit m says that move m is legal.
  std::vector<Word> legal(std::span<const Word> positions) const { return legal_.run(positions); }

  // Takes rows of a position followed by one word for the move.
  std::vector<Word> next(std::span<const Word> plays) const { return next_.run(plays); }

 private:
  std::size_t position_words_;
  Program status_;
  Program legal_;
  Program next_;
};

}  // namespace winproof

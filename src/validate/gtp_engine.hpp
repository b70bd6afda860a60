// A program that speaks the Go Text Protocol, or its Hex dialect. It needs only boardsize,
// clear_board, play and genmove: to go back, the board is cleared and played again.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "trusted/kernel/core/game.hpp"
#include "validate/child_process.hpp"

namespace winproof {

// The engine crashed, hung or refused a command, so nothing is known.
struct EngineFailure : LimitReached {
  using LimitReached::LimitReached;
};

struct EngineMove {
  Player player;
  std::string name;

  bool operator==(const EngineMove&) const = default;
};

class GtpEngine {
 public:
  GtpEngine(const std::string& command, double move_seconds, const Budget& budget);

  // The response, without its `=`. Both throw EngineFailure.
  std::string ask(const std::string& command);
  // Nothing if the engine answers with `?`.
  std::optional<std::string> try_ask(const std::string& command);

  // What the engine answers to genmove, after these moves from its empty board.
  std::string choose(const std::vector<EngineMove>& history, Player player);
  void quit();

  std::size_t questions() const { return questions_; }
  // The last commands and responses, then the end of its standard error. All of it is printable.
  std::vector<std::string> transcript() const;

 private:
  void record(std::string line);
  std::string next_line(const std::string& command, ChildProcess::Clock::time_point deadline);
  [[noreturn]] void give_up(const std::string& command);
  double seconds_for(const std::string& command) const;

  ChildProcess process_;
  double move_seconds_;
  const Budget& budget_;
  std::optional<std::vector<EngineMove>> board_;  // what the engine has on it, if that is known
  std::deque<std::string> transcript_;
  std::size_t questions_ = 0;
};

}  // namespace winproof

// winproof's solver, prover and judge of claims, as a library. It needs C++17.
//
// Every call reports its failures in the result. None prints, or touches signals.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace winproof::api {

// Options of the command line, without their dashes: {{"moves", "a1 b2"}} or {{"misere", ""}}.
using Options = std::map<std::string, std::string>;

struct Settings {
  std::string method = "auto";  // for solving, as --method
  unsigned threads = 1;
  std::size_t memory_mb = 4096;  // search sizes its tables by this
  // Set it from any thread, and the running call returns with the status Unknown.
  const std::atomic<bool>* cancelled = nullptr;
  // Gets lines of progress, perhaps on other threads.
  std::function<void(const std::string&)> on_progress = {};
  // For solving, as --lemmas and --hints. Rows of moves start from the first position that is
  // solved.
  std::string lemmas = {};
  std::string hints = {};
};

struct Result {
  // The numbers are the exit statuses of winproof. A false claim is Refuted.
  enum class Status : unsigned char { Verified = 0, Refuted = 1, Error = 2, Unknown = 3 };

  Status status = Status::Error;
  std::string message;  // why not, unless verified
  std::string statement;
  std::string outcome;    // "win", "loss" or "draw" for the player to move, if it has one
  std::string best_move;  // unless the game is over or lost
  std::optional<std::vector<std::string>> winning_moves;
  std::string certificate;  // the bytes of one that the checker has accepted
  std::string json;         // all but the certificate, as --json prints it

  bool verified() const { return status == Status::Verified; }
};

// Solves positions of one game, and keeps what it has learnt from one to the next. Calls must not
// overlap. After a cancelled call, clear the flag and go on.
class Solver {
 public:
  // `game` is a name such as "hex:7", or a path.
  explicit Solver(std::string game, Settings settings = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  // With `all_moves`, it also decides for each legal move whether it wins.
  Result solve(const Options& position = {}, bool all_moves = false);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline Result solve(const std::string& game, const Options& position = {},
                    const Settings& settings = {}) {
  return Solver(game, settings).solve(position);
}

// `script` is a path, or the name of a shipped proof.
Result prove(const std::string& script, const std::string& game, const Options& options = {},
             const Settings& settings = {});

// The first three are the paths of files, and the others are text, as on the command line.
enum class Claim : unsigned char { Strategy, Pairing, Table, WinningMoves, PPositions, NimValues };

// For the last two kinds, `position` may hold "up-to".
Result validate(const std::string& game, const Options& position, Claim kind,
                const std::string& claim, const Settings& settings = {});

}  // namespace winproof::api

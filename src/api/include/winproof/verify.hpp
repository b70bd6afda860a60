// winproof's certificate checker, as a library. This is its whole interface, and needs C++17.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace winproof {

// What a certificate must prove, as for winproof-check. Empty text requires nothing, and then a
// valid certificate of any statement about any game is verified.
struct Requirements {
  std::string game;                             // "hex:5", or the path of a rules file
  std::map<std::string, std::string> position;  // options without dashes: {{"moves", "a1 b2"}}
  std::string statement;                        // a proof script, or the name of a shipped one
  std::string outcome;                          // "win", "loss" or "draw", for the player to move
  unsigned threads = 1;
  std::optional<std::string> winning_moves = {};  // "a1 b2"; or "", to require that none wins
  std::string table = {};                         // the path of a table of positions
};

struct Verification {
  // The numbers are the exit statuses of winproof-check.
  enum class Status : unsigned char { Verified = 0, Rejected = 1, Error = 2, Unknown = 3 };

  Status status = Status::Error;
  std::string message;  // why not, unless verified

  // What was proved, if verified.
  std::string game;
  std::string statement;
  std::string outcome;  // empty unless the statement decides a position
  std::vector<std::string> rests_on;

  std::string json;  // all of it, as `winproof-check --json` prints it

  bool verified() const { return status == Status::Verified; }
};

// Reports every failure in the result. It prints nothing, and leaves signals alone.
Verification verify_file(const std::string& path, const Requirements& requirements = {});

}  // namespace winproof

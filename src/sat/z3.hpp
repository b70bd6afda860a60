// Z3, fed the same SMT-LIB text that `encode` writes. Nothing it says is certified.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sat/query.hpp"

namespace winproof {

class Z3Session {
 public:
  explicit Z3Session(const Budget& budget);
  Z3Session(const Z3Session&) = delete;
  Z3Session& operator=(const Z3Session&) = delete;
  ~Z3Session();

  // Runs SMT-LIB commands, and returns what they print. Throws LimitReached once the budget stops.
  std::string run(const std::string& commands);

  // Runs commands that end in one check. `unknown` is never an answer: it throws LimitReached.
  bool satisfiable(const std::string& commands);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Null if Z3 finds the facts contradictory. It derives the defined Booleans first, in order.
std::optional<Model> z3_model(const Query& query, const Budget& budget);

std::string z3_version();

}  // namespace winproof

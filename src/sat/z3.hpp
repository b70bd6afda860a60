// Z3, fed the same SMT-LIB text that `encode` writes. Nothing it says is certified.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sat/query.hpp"

namespace winproof {

class WatchedSolver;

// It goes through Z3's solver object, since the command (check-sat) takes SIGINT over. Each call
// throws LimitReached once the budget stops, and for `unknown`, which is never an answer.
class Z3Session {
 public:
  // Each check may take `milliseconds`, if that is given.
  explicit Z3Session(const Budget& budget, std::optional<unsigned> milliseconds = std::nullopt);
  Z3Session(const Z3Session&) = delete;
  Z3Session& operator=(const Z3Session&) = delete;
  ~Z3Session();

  // Each text is SMT-LIB that declares what it uses. Constants of one name and sort are the same.
  void add(const std::string& assertions);
  bool satisfiable_with(const std::string& assertions);

 private:
  std::unique_ptr<WatchedSolver> state_;
};

// Null if Z3 finds the facts contradictory. It derives the defined Booleans first, in order.
std::optional<Model> z3_model(const Query& query, const Budget& budget);

std::string z3_version();

}  // namespace winproof

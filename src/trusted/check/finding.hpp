// What a certificate turned out to prove. The text, the JSON and the library's result are all
// written from this, and it holds nothing but the statements of theorems.
#pragma once

#include <optional>
#include <string>

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

inline std::string outcome_name(Outcome outcome) {
  return outcome == Outcome::Win ? "win" : outcome == Outcome::Loss ? "loss" : "draw";
}

inline std::string role_name(Player player) { return player == Player::First ? "first" : "second"; }

// A formula's terms belong to the theorem's game, which must outlive the finding.
class Finding {
 public:
  Finding() = default;
  explicit Finding(const Theorem& theorem) { add(theorem); }
  // For a result that only a solver vouches for. It is printed as such.
  static Finding unproved(std::vector<Theorem::Statement> statements) {
    Finding finding;
    finding.statements_ = std::move(statements);
    finding.proved_ = false;
    return finding;
  }

  // A formula may come with an example, or with the position that it decides.
  void add(const Theorem& theorem) {
    statements_.push_back(theorem.statement());
    rests_on_.insert(theorem.rests_on().begin(), theorem.rests_on().end());
  }

  bool proved() const { return proved_ && !statements_.empty(); }
  const Bases& rests_on() const { return rests_on_; }

  // Null unless it has a statement of that kind.
  template <typename Kind>
  const Kind* as() const {
    for (const Theorem::Statement& statement : statements_) {
      if (const Kind* found = std::get_if<Kind>(&statement)) return found;
    }
    return nullptr;
  }
  const Formula* formula() const { return as<Formula>(); }
  const Solved* solved() const { return as<Solved>(); }

  std::optional<Position> position() const {
    return solved() != nullptr ? std::optional(solved()->position) : std::nullopt;
  }
  std::optional<Outcome> outcome() const {
    return solved() != nullptr ? std::optional(solved()->outcome()) : std::nullopt;
  }

 private:
  std::vector<Theorem::Statement> statements_;
  Bases rests_on_;
  bool proved_ = true;
};

}  // namespace winproof

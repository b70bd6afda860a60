// What a certificate turned out to prove, worked out from its theorems alone.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// For the player to move.
enum class Outcome : std::uint8_t { Win, Loss, Draw };

inline std::string outcome_name(Outcome outcome) {
  return outcome == Outcome::Win ? "win" : outcome == Outcome::Loss ? "loss" : "draw";
}

struct Finding {
  using Detail = std::variant<bool, std::uint64_t, std::string, std::vector<std::uint64_t>,
                              std::vector<std::string>>;

  std::string statement;
  Bases rests_on;
  std::optional<Formula> formula;    // the statement, if it is a theorem of the calculus
  std::optional<Position> position;  // the one position that the statement is about, if any
  std::optional<Outcome> outcome;    // there
  std::optional<std::vector<Move>> winning_moves;
  std::map<std::string, Detail> details;  // more keys for --json
};

}  // namespace winproof

// From the rows of a table to the positions of a game.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "trusted/check/table_file.hpp"
#include "trusted/games/heaps/heap_rules.hpp"

namespace winproof {

// Every member throws BadInput("file:line: cause") for a row that names no position.
class RowPositions {
 public:
  // Moves are played from `root`.
  RowPositions(const Ruleset& ruleset, Position root, const TableReader& table);

  // May play a word as one move more quickly than the ruleset can, or else return null.
  std::function<std::optional<Position>(const Position&, const std::string&)> shortcut;

  // A row of fields is not tested against the rules' `valid`, which would be slow for hints.
  Position position(const ClaimedRow& row);
  Position valid_position(const ClaimedRow& row);
  // As a table claim gives it, by heaps in a heap game; and whose turn it is there.
  std::pair<std::variant<Position, Heaps>, Player> place(const ClaimedRow& row);
  // For a row of moves, the game's own names for them.
  std::vector<std::string> move_names(const ClaimedRow& row) const;

 private:
  Position after(Position position, const std::string& word,
                 std::vector<std::string>* names = nullptr) const;
  Position after_moves(const std::string& moves);
  Position of_heaps(const std::string& field) const;
  Position of_fields(const RowFields& values) const;

  const Ruleset& ruleset_;
  Position root_;
  PositionForm form_;
  std::string file_;
  std::unordered_map<std::string, Position> reached_;  // by the moves of recent rows
};

// Such as "heaps 3,4" or "moves a1 b2".
std::string row_label(PositionForm form, const ClaimedRow& row);

}  // namespace winproof

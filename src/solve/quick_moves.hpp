// Reads millions of rows of moves, where the rules' own parser would take longer than the search.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "search/general/routine.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof {

// In most games a move's name means the same everywhere, and then a table serves. That is a guess
// from samples. If it is wrong, so is a hint, and no more.
class MoveNames {
 public:
  explicit MoveNames(const Ruleset& ruleset);

  std::optional<Move> known(const std::string& name) const;
  // Absent if it names a move that is illegal here. Throws BadInput if it names none.
  std::optional<Move> find(const Position& position, const std::string& name);

 private:
  void learn(const std::string& name, Move move);
  bool is_a_name_at(const Position& position, const std::string& name) const;

  const Ruleset& ruleset_;
  std::unordered_map<std::string, Move> moves_;
  bool constant_ = true;
};

// A search prints its rows depth first, so each mostly repeats the moves of the one before.
class QuickMoves {
 public:
  QuickMoves(const Ruleset& ruleset, const Position& root, const MoveNames& names);

  // Absent unless the text is known names of legal moves, with blanks between them.
  std::optional<Position> after(std::string_view moves);

 private:
  bool play(const std::string& name, std::vector<Word>& position);

  const Ruleset& ruleset_;
  const MoveNames& names_;
  general::Routine step_;
  std::vector<std::string> words_;            // of the last row
  std::vector<std::vector<Word>> positions_;  // before each of them, and after the last
};

}  // namespace winproof

// Lists of moves as people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "validate/arena.hpp"

namespace winproof {

// The plain text of a file, or of standard input for "-".
std::string read_claim(const std::string& path);
// How messages name it.
std::string claim_file_name(const std::string& path);

// Removes the next word from `rest`, and returns it; empty at the end or at a `#` comment. Blanks
// and semicolons separate words, but not inside parentheses. Move numbers such as `3.` are skipped.
// Commas separate words too, unless `commas_join`, as they do in the move `1,4,5`.
std::string_view take_word(std::string_view& rest, bool commas_join = false);

// The same for a move at `node`, where the game's own names decide what a comma means.
class MoveReader {
 public:
  MoveReader(Arena& arena, Arena::Node node);

  std::string_view take(std::string_view& rest) const;
  std::optional<Move> find(std::string_view word) const;
  // Why find() found nothing.
  std::string objection(std::string_view word) const;

 private:
  const Ruleset& ruleset_;
  Position position_;
  const std::vector<Move>& legal_;
  std::vector<std::string> names_;
  bool commas_join_ = false;
};

// Whether a line at the top of a file, which starts with no move, is a title rather than a mistake.
bool looks_like_title(std::string_view line);

}  // namespace winproof

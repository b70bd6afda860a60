#include "validate/claim_text.hpp"

#include <algorithm>

#include "trusted/text/text.hpp"

namespace winproof {

std::string read_claim(const std::string& path) {
  return plain_text(read_file(path == "-" ? "/dev/stdin" : path));
}

std::string claim_file_name(const std::string& path) {
  return path == "-" ? "standard input" : printable(path);
}

std::string_view take_word(std::string_view& rest, bool commas_join) {
  constexpr std::string_view separators = " \t\r\n;\",";
  for (;;) {
    rest.remove_prefix(std::min(rest.find_first_not_of(separators), rest.size()));
    if (rest.empty() || rest[0] == '#') return rest = {};
    std::size_t size = 0;
    for (int depth = 0; size < rest.size(); ++size) {
      const char letter = rest[size];
      const bool joins = commas_join && letter == ',';
      if (depth <= 0 && !joins && separators.find(letter) != std::string_view::npos) break;
      depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    }
    std::string_view word = rest.substr(0, size);
    rest.remove_prefix(size);
    while (word.ends_with(',')) word.remove_suffix(1);
    if (!word.ends_with('.') || !parse_number(word.substr(0, word.size() - 1))) return word;
  }
}

MoveReader::MoveReader(Arena& arena, Arena::Node node)
    : ruleset_(arena.ruleset()), position_(arena.position(node)), legal_(arena.legal(node)) {
  for (const Move move : legal_) {
    const std::string& name = names_.emplace_back(ruleset_.move_name(position_, move));
    commas_join_ = commas_join_ || name.find(',') != std::string::npos;
  }
}

std::string_view MoveReader::take(std::string_view& rest) const {
  return take_word(rest, commas_join_);
}

std::optional<Move> MoveReader::find(std::string_view word) const {
  const auto exact = std::ranges::find(names_, word);
  if (exact != names_.end()) return legal_[static_cast<std::size_t>(exact - names_.begin())];
  return legal_.empty() ? std::nullopt : ruleset_.find_move(position_, word);
}

std::string MoveReader::objection(std::string_view word) const {
  try {
    ruleset_.parse_move(position_, word);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "the move " + in_quotes(word) + " is illegal: the game is over";
}

bool looks_like_title(std::string_view line) {
  const auto is_prose = [](const std::string& word) {
    return word.size() > 2 && word.find_first_of("0123456789()") == std::string::npos;
  };
  return !line.starts_with('(') &&
         std::ranges::any_of(split_words(line.substr(0, line.find('#')), " \t,;\""), is_prose);
}

}  // namespace winproof

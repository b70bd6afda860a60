#include "validate/claim_text.hpp"

#include <algorithm>

#include "trusted/games/connection/connection.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

namespace {

// "b12" and "aa3" both give "a0", and "(mark 1 2)" gives "(a 0 0)".
std::string shape_of(std::string_view word) {
  std::string shape;
  for (const char letter : lower_case(word)) {
    const char kind = letter >= '0' && letter <= '9'   ? '0'
                      : letter >= 'a' && letter <= 'z' ? 'a'
                                                       : letter;
    if (!shape.ends_with(kind)) shape += kind;
  }
  return shape;
}

}  // namespace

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

bool looks_like_move(Notation& notation, Evaluator& evaluator, PositionId id,
                     std::string_view word) {
  if (notation.is_move(id, word)) return true;
  const std::string shape = shape_of(word);
  return shape != "a" && std::ranges::any_of(evaluator.legal(id), [&](Move move) {
           return shape_of(notation.name(id, move)) == shape;
         });
}

bool might_be_moves(std::string_view line, const std::function<bool(std::string_view)>& is_move) {
  std::vector<std::string_view> words;
  for (std::string_view word; !(word = take_word(line)).empty();) words.push_back(word);
  const auto is_prose = [](std::string_view word) {
    return word.size() > 2 && word.find_first_of("0123456789()") == std::string_view::npos;
  };
  return std::ranges::none_of(words, is_prose) || is_move(words.front()) || is_move(words.back()) ||
         2 * std::ranges::count_if(words, is_move) >= std::ssize(words);
}

PositionId take_all(Evaluator& evaluator, PositionId from, std::span<const Move> cells) {
  const Player mover = evaluator.mover(from);
  const auto stones_of = [&](Player player) {
    return evaluator.description().connection->stones(evaluator.position(from), player);
  };
  std::array stones{stones_of(Player::First), stones_of(Player::Second)};
  for (const Move cell : cells) stones[index_of(mover)].set(cell);
  return evaluator.id_of(ConnectionRuleset::make_position(stones[0], stones[1], opponent(mover)));
}

}  // namespace winproof

#include "trusted/games/rules_file/connect_four.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "trusted/games/rules_file/game_file.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/shipped.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit connect_four_side{"columns or rows of Connect Four", 16};
constexpr const char* connect_four_rules = "encodings/connect4.game";

class ConnectFourRuleset : public GameFileRuleset {
 public:
  ConnectFourRuleset(GameSource source, std::size_t columns, std::size_t rows)
      : GameFileRuleset(std::move(source), shipped_files().at(connect_four_rules),
                        connect_four_rules, {{"columns", columns}, {"rows", rows}}),
        columns_(columns),
        rows_(rows) {}

  bool needs_format_2() const override { return true; }

  std::string title() const override {
    return fmt::format("connect4:{0}x{1}, Connect Four on {0} columns of {1} rows", columns_,
                       rows_);
  }

  std::string player_name(Player player) const override {
    return player == Player::First ? "X" : "O";
  }

  std::string move_name(const Position& /*position*/, Move move) const override {
    return std::to_string(move + 1);
  }

  // A valid position has no gap beneath a stone, and nothing in the spare bits.
  std::string position_text(const Position& position) const override {
    if (!game().holds(game().rules().valid, position)) return Ruleset::position_text(position);
    const std::vector<Bits> fields = game().split(position);
    std::vector<std::string> columns;
    for (std::size_t column = 0; column < columns_; ++column) {
      std::string stones;
      for (std::size_t cell = column * (rows_ + 1); fields[0][cell] || fields[1][cell]; ++cell) {
        stones += !fields[1][cell] ? 'X' : !fields[0][cell] ? 'O' : '#';
      }
      if (!stones.empty()) columns.push_back(fmt::format("{} in column {}", stones, column + 1));
    }
    const std::string stones = fmt::format("{} (from the bottom up)", fmt::join(columns, ", "));
    return fmt::format("{}, {} to move", columns.empty() ? "the empty board" : stones,
                       player_name(game().mover(position)));
  }

  // With at most 9 columns, 445 is three moves.
  std::vector<std::string> split_moves(std::string_view moves) const override {
    std::vector<std::string> names;
    for (const std::string& word : Ruleset::split_moves(moves)) {
      if (columns_ > 9 || word.empty() ||
          word.find_first_not_of("0123456789") != std::string::npos) {
        names.push_back(word);
        continue;
      }
      for (const char digit : word) names.emplace_back(1, digit);
    }
    return names;
  }

 protected:
  std::string why_illegal(const Position& /*position*/, std::string_view name) const override {
    const std::uint64_t column = parse_number(name).value_or(0);
    if (column >= 1 && column <= columns_ && name[0] != '0') return "that column is full";
    return fmt::format("the columns are 1 to {}", columns_);
  }

 private:
  std::size_t columns_;
  std::size_t rows_;
};

}  // namespace

std::unique_ptr<Ruleset> load_connect_four(GameSource source) {
  const std::string size = source.argument.empty() ? "7x6" : lower_case(source.argument);
  const std::size_t cross = size.find('x');
  const std::uint64_t columns = parse_number(size.substr(0, cross)).value_or(0);
  const std::uint64_t rows =
      cross == std::string::npos ? 0 : parse_number(size.substr(cross + 1)).value_or(0);
  if (columns == 0 || rows == 0) {
    throw BadInput("connect4 needs columns and rows, as in connect4:7x6, not " +
                   in_quotes(source.argument));
  }
  connect_four_side.check(std::max(columns, rows));
  return std::make_unique<ConnectFourRuleset>(std::move(source), columns, rows);
}

}  // namespace winproof

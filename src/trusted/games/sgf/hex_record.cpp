// Hex positions from SGF, as HexGui and Little Golem write it. The game is plain hex:N, and that is
// what a certificate names: the record only selects a position.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "trusted/games/connection/board_games.hpp"
#include "trusted/games/readers.hpp"
#include "trusted/games/sgf/sgf.hpp"
#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit record_steps{"moves and set-up values in a game record", 1U << 14U};

std::string sgf_word(std::string_view value) { return lower_case(trim(value)); }
bool is_sgf_move(const SgfProperty& property) {
  return property.name == "B" || property.name == "W";
}
bool ends_game(const std::string& word) { return word == "resign" || word == "forfeit"; }

bool is_two_letters(const std::string& word) {
  return word.size() == 2 && std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
}

class HexRecord {
 public:
  explicit HexRecord(const GameSource& source)
      : file_(source.where()),
        nodes_(read_sgf_main_line(source.text, file_)),
        board_(read_board()) {}

  const Board& board() const { return board_; }

  // Entry n is the position after n moves, with any set-up that precedes the next.
  std::vector<Position> positions() {
    stones_ = {Bits(board_.cells()), Bits(board_.cells())};
    for (const SgfNode& node : nodes_) {
      for (const SgfProperty& property : node) {
        if (property.name == "AB") set_up(property, Player::First);
        if (property.name == "AW") set_up(property, Player::Second);
        if (property.name == "AE") set_up(property, std::nullopt);
      }
      for (const SgfProperty& property : node) {
        if (is_sgf_move(property)) play(property);
      }
      for (const SgfProperty& property : node) {
        if (property.name == "PL") mover_ = colour(property, property.values[0]);
      }
    }
    keep_position();
    return std::move(positions_);
  }

 private:
  [[noreturn]] void fail(const SgfProperty& property, const std::string& cause) const {
    fail_at(file_, property.line, cause);
  }

  // The first on the main line, or else one with an empty value.
  SgfProperty find(std::string_view name) const {
    for (const SgfNode& node : nodes_) {
      const auto found = std::ranges::find(node, name, &SgfProperty::name);
      if (found != node.end()) return {found->name, {sgf_word(found->values[0])}, found->line};
    }
    return {"", {""}, 1};
  }

  // That site tags the first player W, names cells by two letters, and writes no GM.
  bool is_little_golem() const {
    const bool marked = !says_hex_ || find("SO").values[0].find("littlegolem") != std::string::npos;
    for (const SgfNode& node : nodes_) {
      for (const SgfProperty& property : node) {
        if (property.name == "B" || property.name == "AB" || property.name == "AW") return false;
        if (property.name == "W") return marked && is_two_letters(sgf_word(property.values[0]));
      }
    }
    return false;
  }

  // HexGui up to 0.9 wrote swap-pieces when it meant swap-sides.
  bool is_old_hexgui() const {
    const std::vector<std::string> parts = split_words(find("AP").values[0], ":. ");
    return parts.size() >= 3 && parts[0] == "hexgui" && parts[1] == "0" &&
           parse_number(parts[2]).value_or(10) <= 9;
  }

  Board read_board() const {
    const SgfProperty game = find("GM");
    if (!game.name.empty() && game.values[0] != "11") {
      fail(game, "this is not a Hex record: GM is " + in_quotes(game.values[0]) + ", not 11");
    }
    const SgfProperty size = find("SZ");
    const auto sides = split_words(size.name.empty() ? "11" : size.values[0], ":x ");
    const auto is_side = [](const std::string& side) { return parse_number(side).value_or(0) > 0; };
    if (sides.empty() || sides.size() > 2 || !std::ranges::all_of(sides, is_side)) {
      fail(size, "SZ must be a size or COLUMNS:ROWS, not " + in_quotes(size.values[0]));
    }
    return make_board(Board::Shape::Hex, parse_number(sides.front()).value_or(0),
                      parse_number(sides.back()).value_or(0));
  }

  Player colour(const SgfProperty& property, std::string_view value) const {
    const std::string word = sgf_word(value);
    const bool black = word == "b" || word == "black" || word == "1";
    if (!black && word != "w" && word != "white" && word != "2") {
      fail(property, "expected the colour B or W, not " + in_quotes(value));
    }
    return black != little_golem_ ? Player::First : Player::Second;
  }

  Move cell(const SgfProperty& property, std::string_view value) const {
    std::string name = sgf_word(value);
    if (is_two_letters(name)) {
      if (!little_golem_ && !says_hex_) {
        fail(property,
             "this looks like a Go record: it has no GM[11], and is not Little Golem's Hex");
      }
      name = name.substr(0, 1) + std::to_string(name[1] - 'a' + 1);
    }
    const auto found = std::ranges::find(board_.names(), name);
    if (found == board_.names().end()) {
      fail(property, fmt::format("{} is not a cell of this {}x{} board", in_quotes(value),
                                 board_.columns(), board_.rows()));
    }
    return static_cast<Move>(found - board_.names().begin());
  }

  // A value is a cell, or two corners of a block of cells.
  void set_up(const SgfProperty& property, std::optional<Player> owner) {
    const auto width = static_cast<Move>(board_.columns());
    for (const std::string& value : property.values) {
      record_steps.check(++steps_);
      if (trim(value).empty()) continue;
      const std::size_t colon = value.find(':');
      const Move from = cell(property, value.substr(0, colon));
      const Move to = colon == std::string::npos ? from : cell(property, value.substr(colon + 1));
      const auto [left, right] = std::minmax({from % width, to % width});
      for (Move row = std::min(from, to) / width; row <= std::max(from, to) / width; ++row) {
        for (Move column = left; column <= right; ++column) put(row * width + column, owner);
      }
    }
  }

  void put(Move where, std::optional<Player> owner) {
    for (const Player player : both_players) stones_[index_of(player)].set(where, owner == player);
  }

  void keep_position() {
    positions_.push_back(mover_ ? ConnectionRuleset::make_position(stones_[0], stones_[1], *mover_)
                                : ConnectionRuleset::make_position(stones_[0], stones_[1]));
  }

  // When the people trade colours, the swapper's colour moves again. Programs disagree about the
  // words, so those count only where no move follows.
  bool swaps_sides(const SgfProperty& swap, const std::string& word) const {
    bool later = false;
    for (const SgfNode& node : nodes_) {
      for (const SgfProperty& property : node) {
        if (later && is_sgf_move(property) && !ends_game(sgf_word(property.values[0]))) {
          return property.name == swap.name;
        }
        later = later || &property == &swap;
      }
    }
    if (word == "swap") return !little_golem_;
    return word == "swap-sides" || misnames_swap_;
  }

  void play(const SgfProperty& property) {
    record_steps.check(++steps_);
    if (property.values.size() > 1) fail(property, "a move has one value");
    const Player player = colour(property, property.name);
    const std::string word = sgf_word(property.values[0]);
    if (ends_game(word)) return keep_position();
    mover_ = player;
    keep_position();
    mover_ = opponent(player);
    if (word.empty() || word == "pass") return;
    if (word == "swap" || word == "swap-sides" || word == "swap-pieces") {
      if (!swaps_sides(property, word)) return swap_pieces(property);
      mover_ = player;
      return;
    }
    const Move where = cell(property, word);
    if (stones_[0][where] || stones_[1][where]) fail(property, in_quotes(word) + " is occupied");
    put(where, player);
  }

  // Every stone is reflected in the long diagonal, and changes colour.
  void swap_pieces(const SgfProperty& property) {
    const std::array<Bits, 2> before = stones_;
    for (Move from = 0; from < board_.cells(); ++from) {
      const std::optional<Move> image = board_.mirror(from);
      if (!image) fail(property, "pieces cannot be swapped on a board with unequal sides");
      for (std::size_t side = 0; side < 2; ++side)
        stones_[side].set(*image, before[1 - side][from]);
    }
  }

  std::string file_;
  std::vector<SgfNode> nodes_;
  bool says_hex_ = !find("GM").name.empty();
  bool misnames_swap_ = is_old_hexgui();
  bool little_golem_ = is_little_golem();
  Board board_;
  std::array<Bits, 2> stones_;
  std::optional<Player> mover_;
  std::size_t steps_ = 0;
  std::vector<Position> positions_;
};

class RecordRuleset : public BoardRuleset {
 public:
  RecordRuleset(const Board& board, std::vector<Position> positions)
      : BoardRuleset({"hex", size_of(board), "", {}, ""}, board),
        positions_(std::move(positions)) {}

 private:
  static std::string size_of(const Board& board) {
    return board.columns() == board.rows() ? std::to_string(board.rows())
                                           : fmt::format("{}x{}", board.columns(), board.rows());
  }

  Position set_up(Options& options) const override {
    const std::optional<std::string> wanted = take_option(options, "move-number");
    if (!wanted) {
      const bool replaced = options.contains("first") || options.contains("second");
      return replaced ? BoardRuleset::set_up(options) : positions_.back();
    }
    const std::uint64_t number = parse_number(*wanted).value_or(positions_.size());
    if (number >= positions_.size()) {
      throw BadInput(fmt::format("--move-number takes 0 to {} for this record, not {}",
                                 positions_.size() - 1, in_quotes(*wanted)));
    }
    return positions_[number];
  }

  std::vector<Position> positions_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is Family::load's
std::unique_ptr<Ruleset> load_hex_record(GameSource source) {
  HexRecord record(source);
  return std::make_unique<RecordRuleset>(record.board(), record.positions());
}

}  // namespace winproof

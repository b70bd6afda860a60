// Which games have a board, and where their positions keep its cells.
#include <algorithm>

#include "describe/description.hpp"
#include "report/board_picture.hpp"
#include "trusted/games/connection/connection.hpp"
#include "trusted/text/text.hpp"

namespace winproof::report {
namespace {

BoardLayout layout_of(const Board& board) {
  constexpr std::array kinds{BoardLayout::Kind::Hex, BoardLayout::Kind::BridgIt,
                             BoardLayout::Kind::Square};
  BoardLayout layout{
      kinds.at(static_cast<std::size_t>(board.shape())), board.columns(), board.rows(), {}};
  for (int row = 0; row < layout.rows; ++row) {
    for (int column = 0; column < layout.columns; ++column) {
      if (const std::optional<Move> cell = board.cell_at(column, row)) {
        layout.cells.push_back({board.names()[*cell], column, row});
      }
    }
  }
  return layout;
}

BoardLayout grid_layout(const GridShape& grid) {
  using Kind = BoardLayout::Kind;
  const auto columns = static_cast<std::size_t>(grid.columns);
  const auto rows = static_cast<std::size_t>(grid.rows);
  const Kind kind = grid.kind == GridShape::Kind::InARow  ? Kind::InARow
                    : grid.kind == GridShape::Kind::Chomp ? Kind::Chomp
                                                          : Kind::Cram;
  BoardLayout layout{kind, grid.columns, grid.rows, {}};
  for (std::size_t cell = 0; cell < columns * rows; ++cell) {
    layout.cells.push_back({cell_name(cell % columns, cell / columns),
                            static_cast<int>(cell % columns), static_cast<int>(cell / columns)});
  }
  return layout;
}

}  // namespace

std::optional<BoardLayout> board_layout(const Ruleset& ruleset) {
  const Description game = describe(ruleset);
  if (game.board != nullptr) return layout_of(*game.board);
  return game.grid ? std::optional(grid_layout(*game.grid)) : std::nullopt;
}

std::vector<std::size_t> BoardLayout::cells_of(std::string_view move) const {
  std::vector<std::size_t> numbers;
  for (const std::string& name : split_words(move, "-")) {
    const auto cell = std::ranges::find(cells, name, &Cell::name);
    if (cell != cells.end()) numbers.push_back(static_cast<std::size_t>(cell - cells.begin()));
  }
  return numbers;
}

Marks stone_marks(const Position& position, std::size_t cells) {
  Marks marks(cells, free_mark);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    for (const Player player : both_players) {
      if (position[index_of(player) * cells + cell]) marks[cell] = mark_of(player);
    }
  }
  return marks;
}

Marks BoardLayout::marks(const Position& position) const {
  if (kind != Kind::Chomp && kind != Kind::Cram) return stone_marks(position, cells.size());
  Marks left(cells.size(), gone_mark);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (position[cell]) left[cell] = free_mark;
  }
  return left;
}

}  // namespace winproof::report

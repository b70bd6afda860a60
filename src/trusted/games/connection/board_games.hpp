// Hex, Bridg-It and the square grid.
#pragma once

#include "trusted/games/connection/connection.hpp"

namespace winproof {

class BoardRuleset : public ConnectionRuleset {
 public:
  BoardRuleset(GameSource source, Board board);

  const Board* board() const override { return &board_; }
  std::string title() const override;
  std::string player_name(Player player) const override;
  std::string draw(const Position& position) const override;
  std::string connection_text(std::size_t graph) const override;

 private:
  void define_geometry();

  Board board_;
};

// Throws BadInput for a side of 0, and LimitReached for a board that is too large.
Board make_board(Board::Shape shape, std::uint64_t columns, std::uint64_t rows);

}  // namespace winproof

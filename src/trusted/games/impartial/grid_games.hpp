// Chomp and Cram. A position is the set of cells that are left.
#pragma once

#include "trusted/games/impartial/impartial_game.hpp"
#include "trusted/language/scope.hpp"

namespace winproof {

// Cells are numbered in reading order.
class ImpartialGrid : public ImpartialRuleset {
 public:
  explicit ImpartialGrid(GameSource source);

  std::size_t columns() const { return columns_; }
  std::size_t cells() const { return columns_ * rows_; }

  std::string draw(const Position& position) const override;
  std::vector<std::string> cell_names() const override;
  std::string legend() const override;
  const Scope* definitions() const override { return &scope_; }

 protected:
  std::string own_position_text(const Position& position) const override;
  std::string size_text() const;
  std::string name_of(std::size_t cell) const;
  // With the field, the start, the rank and `move_count` moves.
  GameRules grid_rules(std::size_t move_count) const;

 private:
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
  std::shared_ptr<Terms> terms_ = std::make_shared<Terms>();
  Scope scope_{*terms_};
};

// Move m eats cell m. Nobody eats a1: the game is over when it alone is left.
class ChompRuleset : public ImpartialGrid {
 public:
  explicit ChompRuleset(GameSource source);

 protected:
  std::string name() const override;
  std::string own_move_name(const Position& position, Move move) const override;
};

class CramRuleset : public ImpartialGrid {
 public:
  explicit CramRuleset(GameSource source);

  // The two cells that each move covers.
  const std::vector<std::pair<std::size_t, std::size_t>>& dominoes() const { return dominoes_; }
  std::optional<Move> find_move(const Position& position, std::string_view name) const override;

 protected:
  std::string name() const override;
  std::string own_move_name(const Position& position, Move move) const override;

 private:
  std::vector<std::pair<std::size_t, std::size_t>> dominoes_;
};

}  // namespace winproof

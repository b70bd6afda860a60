// Connection games: the rules of encodings/connection.game, on some graph.
#pragma once

#include <memory>

#include "trusted/games/connection/board.hpp"
#include "trusted/games/ruleset.hpp"
#include "trusted/language/scope.hpp"

namespace winproof {

// Positions are (B, R, b): the cells of the first player and of the second, and whether the first
// is to move. Move m claims cell m. The first player wins by joining the ends of graph 0.
class ConnectionRuleset : public Ruleset {
 public:
  // Null unless the cells lie on a grid.
  virtual const Board* board() const { return nullptr; }

  Bits stones(const Position& position, Player player) const;
  static Position make_position(const Bits& first, const Bits& second, Player mover);
  // By default the first player moves, unless they have more stones.
  static Position make_position(const Bits& first, const Bits& second);
  virtual std::optional<Move> find_cell(std::string_view name) const;

  std::string move_name(const Position& position, Move move) const override;
  std::string position_text(const Position& position) const override;
  std::optional<Move> find_move(const Position& position, std::string_view name) const override;
  std::vector<std::string> cell_names() const override { return names_; }
  std::string legend() const override;
  const Scope* definitions() const override { return &scope_; }
  std::optional<ZoneGoal> zone_goal(Player player) const override;

 protected:
  // `names` must be printable. With three graphs, they are as on a Board.
  ConnectionRuleset(GameSource source, std::vector<std::string> names,
                    const std::vector<Graph>& graphs);

  Scope& scope() { return scope_; }
  Position set_up(Options& options) const override;
  std::string why_illegal(const Position& position, std::string_view name) const override;

 private:
  std::string cells_text(const Bits& cells) const;

  std::vector<std::string> names_;
  std::shared_ptr<Terms> terms_ = std::make_shared<Terms>();
  std::vector<Sexpr> forms_;
  Scope scope_{*terms_};
};

}  // namespace winproof

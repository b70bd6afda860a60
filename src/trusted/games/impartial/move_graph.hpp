// An impartial game given as its moves, `from to` a line.
#pragma once

#include "trusted/games/impartial/impartial_game.hpp"

namespace winproof {

// Vertices are numbered so that every move leads to a lower one, in a way that depends on their
// names but not on the order of the lines. Move m follows a vertex's m-th edge.
class MoveGraphRuleset : public ImpartialRuleset {
 public:
  explicit MoveGraphRuleset(GameSource source);

  std::size_t vertices() const { return names_.size(); }
  const std::vector<std::size_t>& targets(std::size_t vertex) const { return targets_.at(vertex); }
  std::string vertex_name(std::size_t vertex) const;
  const std::string& name_in_file(std::size_t vertex) const { return names_.at(vertex); }
  std::size_t vertex_of(const Position& position) const;
  Position position_of(std::size_t vertex) const { return completed(Bits::of(width_, vertex)); }

  std::optional<Move> find_move(const Position& position, std::string_view name) const override;

 protected:
  std::string name() const override;
  std::string own_move_name(const Position& position, Move move) const override;
  std::string own_position_text(const Position& position) const override;
  Position set_up(Options& options) const override;

 private:
  void build_model(std::size_t start);

  std::vector<std::string> names_;
  std::vector<std::vector<std::size_t>> targets_;
  std::size_t width_ = 0;
};

}  // namespace winproof

// An impartial game given as its moves, `from to` a line.
#pragma once

#include <set>

#include "trusted/games/edge_list.hpp"
#include "trusted/games/impartial/impartial_game.hpp"
#include "trusted/kernel/impartial/graph_game.hpp"

namespace winproof {

// Vertices are numbered so that every move leads to a lower one, in a way that depends on their
// names but not on the order of the lines. Move m follows a vertex's m-th edge.
class MoveGraphRuleset : public ImpartialRuleset {
 public:
  MoveGraphRuleset(GameSource source, EdgeList list);

  const GraphGame& model() const { return static_cast<const GraphGame&>(game()); }
  std::string vertex_name(std::size_t vertex) const;
  const std::string& name_in_file(std::size_t vertex) const { return names_.at(vertex); }

  const Unused* unused() const override { return &unused_; }
  std::string legend() const override;
  std::vector<std::string> split_moves(std::string_view moves) const override;
  bool has_phrases() const override { return !phrases_.empty(); }
  std::optional<Move> find_move(const Position& position, std::string_view name) const override;
  Position after(const Position& position, Move move) const override;

 protected:
  std::string name() const override;
  std::string own_move_name(const Position& position, Move move) const override;
  std::string own_position_text(const Position& position) const override;
  Position set_up(Options& options) const override;

 private:
  std::vector<std::string> names_;
  std::set<std::vector<std::string>> phrases_;  // the words of each name that has several
  std::string reading_;
  Unused unused_;
};

std::unique_ptr<Ruleset> load_move_graph(GameSource source);

}  // namespace winproof

// An impartial game that is given as the list of its moves, and the rule that labels it.
#pragma once

#include <vector>

#include "trusted/kernel/core/theorem.hpp"
#include "trusted/kernel/impartial/impartial.hpp"

namespace winproof {

// For each vertex, those that its moves lead to. Move m follows the m-th.
using MoveLists = std::vector<std::vector<std::size_t>>;

// The kernel builds the terms from the lists, so the two describe one game.
class GraphGame : public ImpartialGame {
 public:
  // Past this many edges a term for each would be too many, and the lists are packed into
  // constants.
  static constexpr std::size_t most_unpacked_edges = std::size_t{1} << 18U;

  // Every move must lead to a lower vertex.
  GraphGame(MoveLists targets, std::size_t start, bool misere);

  std::size_t vertices() const { return targets_.size(); }
  std::size_t edges() const;
  const std::vector<std::size_t>& targets(std::size_t vertex) const { return targets_.at(vertex); }
  std::size_t vertex_of(const Position& position) const;
  // With the first player to move.
  Position position_of(std::size_t vertex) const;

 private:
  MoveLists targets_;
};

// Rejects any other game.
const GraphGame& graph_game_of(const Game& game);

// The entries of GraphValues.
std::vector<std::uint32_t> graph_values(const GraphGame& game);

struct GraphRule {
  static Theorem prove(const Game& game);
};

}  // namespace winproof

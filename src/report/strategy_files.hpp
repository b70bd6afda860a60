// Strategies for other programs: Graphviz and HexGui. Replies outside a zone are left out.
#pragma once

#include <string>
#include <vector>

#include "report/strategy_tree.hpp"

namespace winproof::report {

struct Rendering {
  std::string bytes;
  bool cut = false;  // only the top of the proof is there, and the file says so
};

Rendering strategy_dot(const CertifiedPlay& play, const std::vector<Start>& starts,
                       std::size_t most_moves, const Budget& budget);

// Throws BadInput unless the game is Hex or Bridg-It.
Rendering strategy_sgf(const CertifiedPlay& play, const std::vector<Start>& starts,
                       std::size_t most_moves, const Budget& budget);

}  // namespace winproof::report

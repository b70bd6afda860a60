// Strategies for other programs: Graphviz and HexGui. Replies outside a zone are left out.
#pragma once

#include <string>
#include <vector>

#include "play/unfold.hpp"

namespace winproof::report {

struct Rendering {
  std::string bytes;
  bool cut = false;  // only the top of the proof is there, and the file says so
};

Rendering strategy_dot(const CertifiedPlay& play, const std::vector<StrategyStart>& starts,
                       std::size_t most_moves);

// Throws BadInput unless the game is Hex or Bridg-It.
Rendering strategy_sgf(const CertifiedPlay& play, const std::vector<StrategyStart>& starts,
                       std::size_t most_moves);

}  // namespace winproof::report

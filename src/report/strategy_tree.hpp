// The top of a certificate's strategies, written out move by move.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "play/certified_play.hpp"

namespace winproof::report {

// One way to begin playing against the certificate.
struct Start {
  std::optional<Move> opening;  // if the claim is about every move, the one made before `line`
  bool wins = false;            // whether that opening does
  CertifiedLine line;
};

// One for each opening if the claim is about every move; otherwise one for each player who has a
// strategy. None if the certificate gives no moves.
std::vector<Start> starts_of(const CertifiedPlay& play);

// "blue has won", "a draw" and the like, once the result is settled.
std::optional<std::string> result_text(const CertifiedPlay& play, const Position& position);

struct TreeNode {
  CertifiedLine line;
  std::optional<std::string> result;
  bool cut = false;  // it has moves, but they are past the limit
  std::vector<std::pair<Move, std::size_t>> children = {};
};

struct TreeShape {
  std::size_t most_moves = 0;
  bool share_nodes = true;  // between lines that go on alike
  bool only_zones = false;  // leave out the replies that need no answer
  std::function<bool(const CertifiedLine&)> is_leaf = {};
};

struct StrategyTree {
  std::vector<TreeNode> nodes;  // the first ones are the starts, in order
  std::size_t moves = 0;
  bool cut = false;
};

// Breadth first, so that what is kept is the top.
StrategyTree unfold(const CertifiedPlay& play, const std::vector<Start>& starts,
                    const TreeShape& shape, const Budget& budget);

}  // namespace winproof::report

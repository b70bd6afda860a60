// The record of positions that two trees win. docs/specification.md gives its bytes.
#pragma once

#include <span>
#include <vector>

#include "trusted/check/decoder.hpp"
#include "trusted/kernel/switching/tree_rule.hpp"

namespace winproof {

// Plain data: holding one proves nothing.
struct TreeProof {
  ZoneGoal goal;
  std::vector<TreeRoot> roots;
};

// Copies the record to `keep` unless that is null.
Theorem read_trees(Decoder& in, const Game& game, std::span<const Theorem> earlier,
                   const Budget& budget, TreeProof* keep);

}  // namespace winproof

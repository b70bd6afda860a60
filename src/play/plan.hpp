// How each kind of evidence is turned into moves.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "trusted/check/certificate.hpp"

namespace winproof {
class CertifiedPlay;
}

namespace winproof::play {

// A winning move in each position that the mover wins.
using Chooser = std::function<Move(const Position&)>;

// A player's state of mind in one position. It never changes.
class Plan {
 public:
  Plan() = default;
  Plan(const Plan&) = default;
  Plan& operator=(const Plan&) = delete;
  virtual ~Plan() = default;

  // Only on the player's turn.
  virtual Move move() const = 0;
  // The plan once `move` has led to `position`, or null to look for a theorem about it.
  virtual std::shared_ptr<const Plan> after(Move move, const Position& position) const = 0;
  virtual std::optional<Bits> zone() const { return std::nullopt; }
  virtual std::vector<std::uint32_t> memory() const { return {}; }
};

std::shared_ptr<const Plan> zone_plan(const Game& game, const ZoneProof& proof,
                                      const ZoneLinks& links, const Position& position);
std::shared_ptr<const Plan> region_plan(const CertifiedPlay& play, const RegionProof& proof);

// Absent unless the player wins the heaps; then the move, which counts only on the player's turn.
using HeapAdvisor = std::function<std::optional<Move>(Player, const Position&)>;
// Empty unless the game is one of heaps.
HeapAdvisor heap_advisor(const Checked& checked);

// Where a field begins among the bits of a position.
std::size_t field_start(const Game& game, std::size_t field);

}  // namespace winproof::play

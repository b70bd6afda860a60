// Plays a region strategy: the key where it leads to an exit, and otherwise any move, as all do.
#include <algorithm>

#include "play/certified_play.hpp"

namespace winproof::play {
namespace {

bool lies_in(const Region& region, const Position& position) {
  for (std::size_t i = 0; i < position.words().size(); ++i) {
    if ((position.words()[i] & region.mask.words()[i]) != region.value.words()[i]) return false;
  }
  return true;
}

class RegionPlan : public Plan {
 public:
  RegionPlan(const CertifiedPlay& play, const RegionStrategy& strategy, std::size_t region,
             Position position)
      : play_(play), strategy_(strategy), region_(region), position_(std::move(position)) {}

  Move move() const override {
    const std::vector<Move> legal = play_.legal_moves(position_);
    const Move key = strategy_.regions[region_].key;
    const bool by_key = std::ranges::count(legal, key) > 0 && exit_to(play_.next(position_, key));
    return by_key ? key : legal.at(0);
  }

  std::shared_ptr<const Plan> after(Move /*move*/, const Position& position) const override {
    const std::optional<std::size_t> exit = exit_to(position);
    if (!exit) return nullptr;
    return std::make_shared<RegionPlan>(play_, strategy_, *exit, position);
  }

  // The free cells that the region keeps from the opponent.
  std::optional<Bits> zone() const override {
    const Ruleset& ruleset = *play_.checked().ruleset;
    const std::optional<ZoneGoal> goal = ruleset.zone_goal(strategy_.player);
    const Status status = play_.status(position_);
    if (!goal) return std::nullopt;
    if (!status.over && status.mover == strategy_.player) {
      const Move key = move();
      const std::shared_ptr<const Plan> next = after(key, play_.next(position_, key));
      return next ? next->zone() : std::nullopt;
    }
    const std::vector<Bits> fields = ruleset.game().split(position_);
    Bits cells = ruleset.game().split(strategy_.regions[region_].mask)[goal->other_field];
    for (std::size_t cell = 0; cell < cells.width(); ++cell) {
      if (fields[goal->own_field][cell] || fields[goal->other_field][cell]) cells.set(cell, false);
    }
    return cells;
  }

  std::vector<std::uint32_t> memory() const override {
    return {static_cast<std::uint32_t>(region_)};
  }

 private:
  std::optional<std::size_t> exit_to(const Position& position) const {
    for (const std::size_t exit : strategy_.regions[region_].exits) {
      if (lies_in(strategy_.regions[exit], position)) return exit;
    }
    return std::nullopt;
  }

  const CertifiedPlay& play_;
  const RegionStrategy& strategy_;
  std::size_t region_;
  Position position_;
};

}  // namespace

std::shared_ptr<const Plan> region_plan(const CertifiedPlay& play, const RegionProof& proof) {
  return std::make_shared<RegionPlan>(play, proof.strategy, proof.strategy.regions.size() - 1,
                                      proof.root);
}

}  // namespace winproof::play

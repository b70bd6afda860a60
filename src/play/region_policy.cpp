// Plays a region strategy: the key where it leads to an exit, and otherwise any move, as all do.
#include <algorithm>

#include "play/policy.hpp"

namespace winproof::play {
namespace {

bool lies_in(const Region& region, std::span<const Word> position) {
  for (std::size_t i = 0; i < position.size(); ++i) {
    if ((position[i] & region.mask.words()[i]) != region.value.words()[i]) return false;
  }
  return true;
}

class RegionPolicy : public Policy {
 public:
  RegionPolicy(Evaluator& evaluator, const RegionStrategy& strategy, std::size_t region,
               PositionId position)
      : evaluator_(evaluator), strategy_(strategy), region_(region), position_(position) {}

  Move move() const override {
    const std::vector<Move>& legal = evaluator_.legal(position_);
    const Move key = strategy_.regions[region_].key;
    const bool by_key =
        std::ranges::binary_search(legal, key) && exit_to(evaluator_.play(position_, key));
    return by_key ? key : legal.at(0);
  }

  PolicyPointer after(Move /*move*/, PositionId position) const override {
    const std::optional<std::size_t> exit = exit_to(position);
    if (!exit) return nullptr;
    return std::make_shared<RegionPolicy>(evaluator_, strategy_, *exit, position);
  }

  // The free cells that the region keeps from the opponent.
  std::optional<Bits> zone() const override {
    const Ruleset& ruleset = evaluator_.ruleset();
    const std::optional<ZoneGoal> goal = ruleset.zone_goal(strategy_.player);
    if (!goal) return std::nullopt;
    if (!evaluator_.is_over(position_) && evaluator_.mover(position_) == strategy_.player) {
      const Move key = move();
      const PolicyPointer next = after(key, evaluator_.play(position_, key));
      return next ? next->zone() : std::nullopt;
    }
    const std::vector<Bits> fields = ruleset.game().split(evaluator_.position(position_));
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
  std::optional<std::size_t> exit_to(PositionId position) const {
    for (const std::size_t exit : strategy_.regions[region_].exits) {
      if (lies_in(strategy_.regions[exit], evaluator_.words(position))) return exit;
    }
    return std::nullopt;
  }

  Evaluator& evaluator_;
  const RegionStrategy& strategy_;
  std::size_t region_;
  PositionId position_;
};

}  // namespace

PolicyPointer region_policy(Evaluator& evaluator, const RegionProof& proof) {
  return std::make_shared<RegionPolicy>(
      evaluator, proof.strategy, proof.strategy.regions.size() - 1, evaluator.id_of(proof.root));
}

}  // namespace winproof::play

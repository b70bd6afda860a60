// Plays a timed strategy, which lists only the opponent's moves that dominate the others.
//
// The player follows the race that the checker followed, in which the opponent makes only listed
// moves. When the opponent claims a cell c that a listed cell k dominates, every goal that lacks c
// lacks k too. The player's own goals through either are then gone, and the opponent's that lack c
// in the listed race lack k in the real one. So the race goes on after k, and c and k trade names.
// Where the listed move is not available it is a pass, and an extra stone never hurts.
#include <algorithm>
#include <map>
#include <utility>

#include "play/policy.hpp"
#include "trusted/kernel/timed/race.hpp"

namespace winproof::play {
namespace {

// The races of one strategy, made as play comes to them, and shared by all lines of play.
template <std::size_t Width>
class ListedRaces {
 public:
  struct Stage {
    std::uint32_t node;
    Race<Width> race;
    std::uint32_t number;
    // One for each branch of the node, once they are needed. Each answers the cells not in its set.
    std::vector<std::pair<std::bitset<Width>, Stage*>> next = {};
  };

  // The zone and the longest line below each node are those that the checker narrows a race to.
  explicit ListedRaces(const TimedStrategy& strategy)
      : strategy_(strategy), zones_(strategy.nodes.size()), lengths_(strategy.nodes.size()) {
    for (std::size_t node = 0; node < zones_.size(); ++node) {
      for (const TimedStrategy::Branch& branch : strategy.nodes[node].branches) {
        lengths_[node] = std::max(lengths_[node], lengths_[branch.node] + 1);
        zones_[node] |= zones_[branch.node];
        if (strategy.nodes[node].own) zones_[node].set(branch.cell);
      }
    }
  }

  // Null once the race is won, when any moves will do.
  Stage* stage(std::uint32_t node, Race<Width> race) {
    if (race.winner()) return nullptr;
    const auto [first, last] = stages_.equal_range(node);
    for (auto known = first; known != last; ++known) {
      if (known->second.race == race) return &known->second;
    }
    const auto number = static_cast<std::uint32_t>(stages_.size());
    return &stages_.emplace(node, Stage{node, std::move(race), number})->second;
  }

  bool is_own(const Stage& from) const { return from.race.mover() == strategy_.player; }
  Move cell(const Stage& from, std::size_t branch) const {
    return strategy_.nodes[from.node].branches.at(branch).cell;
  }

  void expand(Stage& from) {
    if (!from.next.empty()) return;
    for (const auto& [claimed, node] : strategy_.nodes[from.node].branches) {
      if (is_own(from)) return from.next.push_back({{}, stage(node, from.race.after(claimed))});
      const Race<Width> narrow =
          from.race.narrowed(strategy_.player, zones_[node], lengths_[node] + 1);
      from.next.emplace_back(narrow.rivals(claimed), stage(node, narrow.after(claimed)));
    }
  }

 private:
  const TimedStrategy& strategy_;
  std::vector<std::bitset<Width>> zones_;
  std::vector<std::size_t> lengths_;
  std::multimap<std::uint32_t, Stage> stages_;
};

template <std::size_t Width>
class TimedPolicy : public Policy {
 public:
  TimedPolicy(Evaluator& evaluator, const TimedStrategy& strategy, std::uint32_t node,
              PositionId position)
      : evaluator_(evaluator),
        races_(std::make_shared<ListedRaces<Width>>(strategy)),
        stage_(races_->stage(node,
                             {*evaluator.description().positional, evaluator.position(position)})),
        position_(position) {}

  Move move() const override {
    const std::vector<Move>& legal = evaluator_.legal(position_);
    if (stage_ == nullptr) return legal.at(0);
    const Move listed = real_cell(races_->cell(*stage_, 0));
    return std::ranges::binary_search(legal, listed) ? listed : legal.at(0);
  }

  PolicyPointer after(Move move, PositionId position) const override {
    auto policy = std::make_shared<TimedPolicy>(*this);
    policy->position_ = position;
    if (stage_ != nullptr) policy->follow(move);
    return policy;
  }

  std::vector<std::uint32_t> memory() const override {
    if (stage_ == nullptr) return {};
    std::vector<std::uint32_t> numbers{stage_->number};
    for (const auto& [listed, real] : renamed_) numbers.insert(numbers.end(), {listed, real});
    return numbers;
  }

 private:
  using Renaming = std::pair<Move, Move>;

  Move real_cell(Move listed) const {
    const auto found = std::ranges::find(renamed_, listed, &Renaming::first);
    return found == renamed_.end() ? listed : found->second;
  }

  Move listed_cell(Move real) const {
    const auto found = std::ranges::find(renamed_, real, &Renaming::second);
    return found == renamed_.end() ? real : found->first;
  }

  void rename(Move listed, Move real) {
    std::erase_if(renamed_, [&](const Renaming& entry) { return entry.first == listed; });
    if (listed == real) return;
    renamed_.insert(std::ranges::lower_bound(renamed_, Renaming{listed, real}), {listed, real});
  }

  void follow(Move move) {
    races_->expand(*stage_);
    std::size_t branch = 0;
    if (!races_->is_own(*stage_)) {
      const Move claimed = listed_cell(move);
      while (stage_->next.at(branch).first[claimed]) ++branch;
      const Move dominant = races_->cell(*stage_, branch);
      rename(claimed, real_cell(dominant));
      rename(dominant, move);
    }
    stage_ = stage_->next.at(branch).second;
  }

  Evaluator& evaluator_;
  std::shared_ptr<ListedRaces<Width>> races_;
  typename ListedRaces<Width>::Stage* stage_;
  PositionId position_;
  std::vector<Renaming> renamed_;  // a permutation without its fixed points, in order
};

}  // namespace

PolicyPointer timed_policy(Evaluator& evaluator, const TimedStrategy& strategy,
                           PositionId position) {
  const auto root = std::ranges::find(strategy.roots, evaluator.position(position),
                                      &TimedStrategy::Root::position);
  return with_race_width(*evaluator.description().positional, [&](auto width) -> PolicyPointer {
    return std::make_shared<TimedPolicy<width>>(evaluator, strategy, root->node, position);
  });
}

}  // namespace winproof::play

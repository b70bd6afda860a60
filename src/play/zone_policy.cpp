// Plays a zone strategy. src/report/web/strategies.js does the same in a page, move for move.
//
// The link is a conjunction of disjoint local games, and Maker answers in the one that Breaker
// moves in. They are captured pairs, outermost first, and BRANCH lines that are still open. AND
// splits into its two premises, and PATH needs nothing more. A stone of Breaker inside the carrier
// of a local game has always been killed, so Maker treats every occupied cell there as their own.
#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include "play/policy.hpp"

namespace winproof::play {
namespace {

class ZonePolicy : public Policy {
 public:
  ZonePolicy(const Game& game, const ZoneProof& proof, const ZoneLinks& links, const ZoneRoot& root)
      : proof_(proof), links_(links) {
    const std::vector<Bits> fields = game.split(root.position);
    const Bits& own = fields[proof.goal.own_field];
    free_ = Bits(own.width());
    for (std::size_t cell = 0; cell < own.width(); ++cell) {
      free_.set(cell, !own[cell] && !fields[proof.goal.other_field][cell]);
    }
    open(root.line);
    if (game.mover(root.position) == proof.goal.player) choose(root.key);
    forget_broken_pairs();
  }

  Move move() const override { return move_.value_or(0); }

  PolicyPointer after(Move move, PositionId /*position*/) const override {
    auto policy = std::make_shared<ZonePolicy>(*this);
    policy->move_.reset();
    if (!move_) {
      policy->free_.set(move, false);
      policy->choose(policy->answer(move));
    }
    return policy;
  }

  std::optional<Bits> zone() const override {
    Bits cells(free_.width());
    for (const auto& [first, second] : pairs_) {
      cells.set(first);
      cells.set(second);
    }
    for (const std::uint32_t line : branches_) {
      const Bits carrier = links_.at(line).carrier;
      for (std::size_t cell = 0; cell < cells.width(); ++cell) {
        if (carrier[cell] && free_[cell]) cells.set(cell);
      }
    }
    return cells;
  }

  std::vector<std::uint32_t> memory() const override {
    std::vector<std::uint32_t> numbers{move(), static_cast<std::uint32_t>(pairs_.size())};
    for (const auto& [first, second] : pairs_) numbers.insert(numbers.end(), {first, second});
    numbers.insert(numbers.end(), branches_.begin(), branches_.end());
    return numbers;
  }

 private:
  using Pair = std::pair<Move, Move>;

  // Adds the local games of a line. A line may be cited by many paths, but is opened once.
  void open(std::uint32_t top) {
    std::set<std::uint32_t> seen;
    for (std::vector<std::uint32_t> waiting{top}; !waiting.empty();) {
      const std::uint32_t number = waiting.back();
      waiting.pop_back();
      if (!seen.insert(number).second) continue;
      const ZoneLine line = proof_.lines[number];
      if (line.rule == ZoneLine::Rule::Branch) {
        branches_.push_back(number);
        continue;
      }
      if (line.rule == ZoneLine::Rule::Capture) pairs_.emplace_back(line.first, line.second);
      for (const ZoneLine::Premise& premise : line.premises) waiting.push_back(premise.line);
    }
  }

  // Of the premises that Breaker's move has left whole, the one that needs the fewest free cells.
  std::optional<ZoneLine::Premise> best_premise(const ZoneLine& line,
                                                std::optional<Move> taken) const {
    std::optional<ZoneLine::Premise> best;
    int least = 0;
    for (const ZoneLine::Premise& premise : line.premises) {
      const Link link = links_.at(premise.line);
      Bits needed = link.carrier;
      needed.set(premise.key);
      if (taken && (needed[*taken] || link.owned[*taken])) continue;
      int count = 0;
      for (std::size_t i = 0; i < needed.words().size(); ++i) {
        count += std::popcount(needed.words()[i] & free_.words()[i]);
      }
      if (!best || count < least) std::tie(best, least) = std::pair(premise, count);
    }
    return best;
  }

  // Goes on to a premise of the open branch, or else kills the cell taken. Returns the cell to own.
  Move advance(std::size_t branch, std::optional<Move> taken) {
    const ZoneLine line = proof_.lines[branches_[branch]];
    const std::optional<ZoneLine::Premise> premise = best_premise(line, taken);
    if (!premise) {
      return std::ranges::find(line.kills, taken.value_or(0), &ZoneLine::Kill::victim)->killer;
    }
    branches_.erase(branches_.begin() + static_cast<std::ptrdiff_t>(branch));
    open(premise->line);
    return premise->key;
  }

  std::optional<Move> answer(Move taken) {
    for (const auto& [first, second] : pairs_) {
      if (taken == first || taken == second) return taken == first ? second : first;
    }
    for (std::size_t i = 0; i < branches_.size(); ++i) {
      if (links_.at(branches_[i]).carrier[taken]) return advance(i, taken);
    }
    return std::nullopt;
  }

  void forget_broken_pairs() {
    std::erase_if(pairs_, [&](Pair pair) { return !free_[pair.first] || !free_[pair.second]; });
  }

  // Plays the cell if it is free. Otherwise the move is spare, and goes to finish a local game.
  void choose(std::optional<Move> cell) {
    const auto playable = [&] { return cell && free_[*cell]; };
    while (!playable() && !branches_.empty()) cell = advance(0, std::nullopt);
    forget_broken_pairs();
    if (!playable() && !pairs_.empty()) cell = pairs_.front().first;
    for (Move any = 0; !playable() && any < free_.width(); ++any) cell = any;
    if (!cell || !free_[*cell]) return;
    move_ = cell;
    free_.set(*cell, false);
    forget_broken_pairs();
  }

  const ZoneProof& proof_;
  const ZoneLinks& links_;
  Bits free_;  // once `move_` is made
  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> branches_;
  std::optional<Move> move_;  // present on Maker's turn
};

}  // namespace

PolicyPointer zone_policy(const Game& game, const ZoneProof& proof, const ZoneLinks& links,
                          const Position& position) {
  const auto root = std::ranges::find(proof.roots, position, &ZoneRoot::position);
  return std::make_shared<ZonePolicy>(game, proof, links, *root);
}

}  // namespace winproof::play

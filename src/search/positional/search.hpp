// Depth-first search of races. The mover tries cells by falling weight, as in the Erdős-Selfridge
// potential. Each refutation also refutes every cell that is no rival of the one tried, once the
// race is narrowed to what the refutation uses; so the search tree is the kernel's proof.
#pragma once

#include <bit>
#include <cmath>
#include <deque>

#include "search/positional/table.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/timed/race.hpp"
#include "trusted/kernel/timed/timed_zone.hpp"

namespace winproof::positional {

template <std::size_t Width>
class Search {
 public:
  using Id = std::uint32_t;

  Search(const PositionalGame& game, const Budget& budget) : game_(game), budget_(budget) {
    for (const Player player : both_players) results_.push_back({.winner = player});
    for (std::size_t size = 0; size < weights_.size(); ++size) {
      weights_[size] = std::pow(weight_base, -static_cast<float>(std::min<std::size_t>(size, 50)));
    }
  }

  std::uint64_t nodes() const { return results_.size() - 2; }
  Player winner(Id id) const { return results_[id].winner; }
  // Only where the winner is to move, and the race is not decided.
  std::optional<Move> move(Id id) const {
    return results_[id].own ? std::optional(branches_[results_[id].first].cell) : std::nullopt;
  }

  Id solve(const Race<Width>& race) {
    if (const std::optional<Player> won = race.winner()) return static_cast<Id>(index_of(*won));
    const std::uint64_t key = key_of(race);
    if (const Id known = table_.find(key); known != 0) return known;
    budget_.poll();
    const Id id = expand(race);
    table_.insert(key, id);
    return id;
  }

  // For each result, its node in its winner's strategy, or 0 if it has none yet.
  using Numbering = std::vector<std::uint32_t>;

  // Copies the proof of `id` into its winner's strategy, and returns its node there.
  std::uint32_t extract(Id id, TimedStrategy& strategy, Numbering& numbering) const {
    numbering.resize(results_.size());
    const Result& result = results_[id];
    if (result.count == 0 || numbering[id] != 0) return numbering[id];
    TimedStrategy::Node node{result.own};
    node.branches.reserve(result.count);
    for (std::uint32_t i = 0; i < result.count; ++i) {
      const auto [cell, next] = branches_[result.first + i];
      node.branches.push_back({cell, extract(next, strategy, numbering)});
    }
    strategy.nodes.push_back(std::move(node));
    return numbering[id] = static_cast<std::uint32_t>(strategy.nodes.size() - 1);
  }

 private:
  using Cells = std::bitset<Width>;
  using Words = std::array<Word, Width / 64>;
  using Weights = std::array<float, Width>;
  using Branch = TimedStrategy::Branch;

  static constexpr float weight_base = 4;
  static constexpr Limit stored{"branches in a search", 1U << 31U};

  struct Result {
    Cells zone = {};
    std::uint32_t first = 0;  // in branches_
    std::uint16_t count = 0;
    std::uint16_t moves = 0;
    Player winner = Player::First;
    bool own = false;
  };

  template <typename Visit>
  static void for_each_cell(const Cells& cells, Visit visit) {
    Move base = 0;
    for (Word word : std::bit_cast<Words>(cells)) {
      for (; word != 0; word &= word - 1) visit(base + static_cast<Move>(std::countr_zero(word)));
      base += 64;
    }
  }

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ x >> 30U) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27U) * 0x94d049bb133111ebU;
    return x ^ x >> 31U;
  }

  // The order of the goals does not count. A collision could only get the certificate rejected.
  static std::uint64_t key_of(const Race<Width>& race) {
    std::uint64_t key = mix(race.time());
    for (const Player player : both_players) {
      for (const Cells& need : race.needs(player)) {
        std::uint64_t hash = 0x9e3779b97f4a7c15U * (index_of(player) + 1);
        for (const Word word : std::bit_cast<Words>(need)) hash = mix(hash ^ word);
        key += hash;
      }
    }
    return key;
  }

  Weights weigh(const Race<Width>& race) const {
    Weights weights{};
    for (const Player player : both_players) {
      for (const Cells& need : race.needs(player)) {
        const std::size_t size = need.count();
        const float urgency = player == race.mover() ? 1e9F : 1e4F;
        const float weight = size == 1 ? urgency : weights_[size];
        for_each_cell(need, [&](Move cell) { weights[cell] += weight; });
      }
    }
    return weights;
  }

  static Move heaviest(const Cells& open, const Weights& weights) {
    Move best = 0;
    float most = -1;
    for_each_cell(open, [&](Move cell) {
      if (weights[cell] > most) most = weights[best = cell];
    });
    return best;
  }

  // Race::narrowed and then Race::rivals, without the copy.
  Cells rivals(const Race<Width>& race, Move cell, const Result& refutation) const {
    const Player mover = race.mover();
    std::array<std::size_t, 2> turns{Width, Width};
    if (refutation.winner == Player::First) {
      turns = {};
      for (std::size_t i = 0; i <= refutation.moves; ++i)
        ++turns[index_of(game_.turns[race.time() + i])];
    }
    Cells cells;
    for (const Player player : both_players) {
      Cells excluded = player == mover ? Cells() : ~refutation.zone;
      excluded.set(cell);
      for (const Cells& need : race.needs(player)) {
        if ((need & excluded).none() && need.count() <= turns[index_of(player)]) cells |= need;
      }
    }
    return cells;
  }

  Id expand(const Race<Width>& race) {
    const Weights weights = weigh(race);
    const std::size_t height = tried_.size();
    for (Cells open = race.allowed(); open.any();) {
      const Move cell = heaviest(open, weights);
      const Id child = solve(race.after(cell));
      if (winner(child) == race.mover()) {
        tried_.resize(height);
        tried_.push_back({cell, child});
        return store(race.mover(), true, height);
      }
      tried_.push_back({cell, child});
      open &= rivals(race, cell, results_[child]);
    }
    return store(opponent(race.mover()), false, height);
  }

  // Makes a result of the branches above `height` in tried_.
  Id store(Player player, bool own, std::size_t height) {
    stored.check(branches_.size());
    Result result{
        .first = static_cast<std::uint32_t>(branches_.size()), .winner = player, .own = own};
    for (const Branch& branch : std::span(tried_).subspan(height)) {
      const Result& child = results_[branch.node];
      result.zone |= child.zone;
      if (own) result.zone.set(branch.cell);
      result.moves = std::max(result.moves, static_cast<std::uint16_t>(child.moves + 1));
      ++result.count;
      branches_.push_back(branch);
    }
    tried_.resize(height);
    results_.push_back(result);
    return static_cast<Id>(results_.size() - 1);
  }

  const PositionalGame& game_;
  const Budget& budget_;
  Weights weights_{};           // by the size of a goal
  std::deque<Result> results_;  // the first two are the decided races
  std::deque<Branch> branches_;
  std::vector<Branch> tried_;  // a stack, shared by the nodes being expanded
  Table table_;
};

}  // namespace winproof::positional

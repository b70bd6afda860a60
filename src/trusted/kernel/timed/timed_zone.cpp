#include "trusted/kernel/timed/timed_zone.hpp"

#include <tuple>
#include <unordered_map>

#include "trusted/kernel/timed/race.hpp"

namespace winproof {
namespace {

template <std::size_t Width>
class TimedWalk {
 public:
  TimedWalk(const PositionalGame& game, const TimedStrategy& strategy)
      : strategy_(strategy), extents_(strategy.nodes.size()) {
    for (std::size_t node = 0; node < extents_.size(); ++node) {
      Extent& extent = extents_[node];
      for (const auto& [cell, next] : strategy.nodes[node].branches) {
        require(cell < game.cells(), "a timed strategy names a cell off the board");
        require(next < node, "a timed strategy cites a node that is not earlier");
        ++extents_[next].citations;
        extent.moves = std::max(extent.moves, extents_[next].moves + 1);
        extent.zone |= extents_[next].zone;
        if (strategy.nodes[node].own) extent.zone.set(cell);
      }
    }
  }

  // Returns only if wins(node, race), which is:
  //   at a decided race,    the player has won;
  //   on the player's turn, the node's move m is allowed, and wins(next, race after m);
  //   on the opponent's,    wins(next, narrowed race after m) for each listed move m, and each
  //                         allowed move is no better there than a listed one.
  void follow(std::uint32_t node, const Race<Width>& race) {
    if (const std::optional<Player> winner = race.winner()) {
      return require(winner == strategy_.player, "a timed strategy reaches a lost position");
    }
    const bool shared = extents_[node].citations > 1;
    if (shared && won_.contains(node) && won_.at(node) == race) return;
    const auto& branches = strategy_.nodes[node].branches;
    require(!branches.empty(), "a timed strategy stops before the game is decided");
    if (race.mover() == strategy_.player) {
      require(race.allowed()[branches[0].cell], "a timed strategy's first move is not allowed");
      follow(branches[0].node, race.after(branches[0].cell));
    } else {
      auto unanswered = race.allowed();
      for (const auto& [cell, next] : branches) {
        const Extent& extent = extents_[next];
        const Race<Width> narrow = race.narrowed(strategy_.player, extent.zone, extent.moves + 1);
        unanswered &= narrow.rivals(cell);
        follow(next, narrow.after(cell));
      }
      require(unanswered.none(), "a timed strategy leaves a move unanswered");
    }
    if (shared) won_.insert_or_assign(node, race);
  }

 private:
  // Any values would be sound here: narrowing a race never helps the player.
  struct Extent {
    std::bitset<Width> zone;  // the cells that the player may claim from the node on
    std::size_t moves = 0;    // in the longest line from it
    std::size_t citations = 0;
  };

  const TimedStrategy& strategy_;
  std::vector<Extent> extents_;
  std::unordered_map<std::uint32_t, Race<Width>> won_;
};

auto play_of(const GameRules& r) {
  return std::tie(r.fields, r.move, r.valid, r.first_to_move, r.over, r.legal, r.next, r.won,
                  r.score);
}

}  // namespace

Theorem TimedZoneChecker::prove(const Game& game, const PositionalGame& positional,
                                const TimedStrategy& strategy) {
  const Game described(positional.rules(game.rules().terms, game.rules().start));
  require(play_of(described.rules()) == play_of(game.rules()),
          "a timed strategy is for other rules than the game's");
  const auto positions = std::make_shared<PositionSet>(game.position_width());
  with_race_width(positional, [&](auto width) {
    TimedWalk<width> walk(positional, strategy);
    for (const auto& [position, node] : strategy.roots) {
      require(node < strategy.nodes.size(), "a timed strategy starts at a node that it lacks");
      require(game.holds(game.rules().valid, position),
              "a timed strategy starts at an invalid position");
      walk.follow(node, {positional, position});
      positions->insert(position.words());
    }
  });
  return {game, Forces{strategy.player, {}, positions}, {Basis::TimedZones}};
}

}  // namespace winproof

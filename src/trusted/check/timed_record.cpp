#include "trusted/check/timed_record.hpp"

#include "trusted/games/pg/pg.hpp"

namespace winproof {
namespace {

constexpr Limit timed_nodes{"nodes of a timed strategy", 1U << 30U};
constexpr Limit timed_roots{"roots of a timed strategy", 1U << 16U};

TimedStrategy::Node read_timed_node(Decoder& in, std::size_t cells, std::size_t number) {
  const std::size_t replies = in.below(cells + 1, "a timed strategy lists more moves than cells");
  TimedStrategy::Node node{.own = replies == 0};
  node.branches.resize(node.own ? 1 : replies);
  for (auto& [cell, next] : node.branches) {
    cell = in.below<Move>(cells, "a timed strategy names a cell off the board");
    const std::size_t back = in.below(number, "a timed strategy cites a node before the first");
    next = static_cast<std::uint32_t>(back == 0 ? 0 : number - back);
  }
  return node;
}

}  // namespace

Theorem read_timed_zones(Decoder& in, const Ruleset& ruleset, TimedStrategy& strategy) {
  const PositionalGame* positional = positional_game(ruleset);
  require(positional != nullptr, "a timed strategy needs a positional game");
  strategy = {in.below<Player>(2, "a timed strategy names a player that does not exist")};
  const std::uint64_t nodes = in.number();
  timed_nodes.check(nodes);
  while (strategy.nodes.size() <= nodes) {
    strategy.nodes.push_back(read_timed_node(in, positional->cells(), strategy.nodes.size()));
  }
  const std::uint64_t roots = in.number();
  timed_roots.check(roots);
  while (strategy.roots.size() < roots) {
    strategy.roots.push_back(
        {in.bits(ruleset.game().position_width()),
         in.below<std::uint32_t>(nodes + 1, "a timed strategy starts at a node that it lacks")});
  }
  return TimedZoneChecker::prove(ruleset.game(), *positional, strategy);
}

}  // namespace winproof

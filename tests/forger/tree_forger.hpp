// Two trees that are right for one position, offered with a slip or for another; and random ones.
#pragma once

#include "forger/trial.hpp"
#include "search/switching/matroid_union.hpp"
#include "support/random_shannon.hpp"
#include "trusted/kernel/switching/tree_rule.hpp"

namespace winproof::testing {

inline void forge_trees(Random& random, Tally& tally) {
  const auto ruleset =
      random.one_in(8) ? named_game("bridgit:2") : random_shannon(random, 3 + random.below(5));
  const Game& game = ruleset->game();
  const Move cells = game.move_count();
  const SwitchingGraph graph = SwitchingGraph::of(*game.rules().graphs[0]).value();
  const std::array<ZoneGoal, 2> goals{{{Player::First, ZoneGoal::Kind::Join, 0, 0, 1},
                                       {Player::Second, ZoneGoal::Kind::Block, 0, 1, 0}}};
  std::vector<Theorem> lemmas;
  lemmas.reserve(goals.size());
  for (const ZoneGoal& goal : goals)
    lemmas.push_back(prove(game, {claiming_game(game, goal), {}, {}}));
  Oracle oracle(game);
  for (int round = 0; round < 200; ++round) {
    Position position = random_stones(random, game, 3 + random.below(6));
    const std::vector<Bits> stones = game.split(position);
    auto [winner, key, trees] = switching::solve(graph, stones[0], stones[1], stones[2][0]);
    std::size_t side = winner == ZoneGoal::Kind::Join ? 0 : 1;
    const auto flip = [&](Bits& bits) {
      const std::size_t bit = random.below(bits.width());
      bits.set(bit, !bits[bit]);
    };
    do {
      switch (random.below(7)) {
        case 0: side = 1 - side; break;
        case 1:
          key = random.one_in(3) ? std::nullopt : std::optional(random.below(cells + 1));
          break;
        case 2: flip(random.pick(trees)); break;
        case 3: random.pick(trees) = random.bits(cells); break;
        case 4: position.set(2 * std::size_t{cells}, !stones[2][0]); break;
        default: flip(position);
      }
    } while (random.one_in(2));
    const TreeRoot root{position, key, trees};
    const auto check = [&] {
      TreeRule rule(game, goals.at(side), lemmas);
      rule.add(root);
      return rule.conclude();
    };
    tally.offer(check, [&](const Theorem& theorem) { return oracle.holds(*theorem.as<Forces>()); });
  }
}

}  // namespace winproof::testing

// The most plausible false timed strategies: true ones, for a game that differs in one respect, or
// with a slip in a node.
#pragma once

#include "forger/trial.hpp"
#include "search/positional/solver.hpp"
#include "support/random_pg.hpp"
#include "trusted/games/pg/pg.hpp"

namespace winproof::testing {

inline void alter(Random& random, TimedStrategy& strategy) {
  const std::uint32_t number = random.below(strategy.nodes.size());
  auto& [own, branches] = strategy.nodes[number];
  const TimedStrategy::Branch other{random.below(7), random.below(std::max(number, 1U))};
  switch (random.below(branches.empty() ? 3 : 7)) {
    case 0: strategy.player = opponent(strategy.player); break;
    case 1: strategy.roots[0].node = number; break;
    case 2: branches.push_back(other); break;
    case 3: branches.erase(branches.begin() + random.below(branches.size())); break;
    case 4: random.pick(branches).cell = other.cell; break;
    case 5: random.pick(branches).node = other.node; break;
    default: own = !own;
  }
}

inline void forge_timed_strategies(Random& random, Tally& tally) {
  RandomPg file(random, 0);
  std::vector<TimedStrategy> honest;
  for (int variant = 0; variant < 4; ++variant, file.change(random.below(4))) {
    const auto ruleset = pg_game(file.text());
    const Game& game = ruleset->game();
    const Position& start = game.rules().start;
    honest.push_back(PositionalSolver::make(*positional_game(*ruleset), no_budget())
                         ->strategies({&start, 1})
                         .at(0));
    Oracle oracle(game);
    for (int round = 0; round < 25; ++round) {
      TimedStrategy strategy = random.pick(honest);
      Position& root = strategy.roots.at(0).position = start;
      while (random.one_in(4) && !game.legal_moves(root).empty()) {
        const std::vector<Move> legal = game.legal_moves(root);
        root = game.play(root, random.pick(legal));
      }
      while (random.one_in(2)) alter(random, strategy);
      tally.offer(
          [&] { return TimedZoneChecker::prove(game, *positional_game(*ruleset), strategy); },
          [&](const Theorem& theorem) { return oracle.holds(*theorem.as<Forces>()); });
    }
  }
}

}  // namespace winproof::testing

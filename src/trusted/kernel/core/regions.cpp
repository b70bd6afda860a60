#include "trusted/kernel/core/regions.hpp"

#include "trusted/kernel/core/calculus.hpp"

namespace winproof {
namespace {

Term inside(const Game& game, const Region& region, Game::Fields p) {
  const std::vector<Term> mask = game.constants(region.mask);
  const std::vector<Term> value = game.constants(region.value);
  std::vector<Term> agree;
  for (std::size_t i = 0; i < p.size(); ++i) agree.push_back(equal(p[i] & mask[i], value[i]));
  return game.terms().all(agree);
}

}  // namespace

// inside(p) => if over(p) then the ending is good
//              else (the player moves, and legal(p, key), and next(p, key) is in an exit)
//                   or (legal(p, m) => next(p, m) is in an exit)
Term region_closed(const Game& game, const RegionStrategy& strategy, std::size_t region) {
  const GameRules& rules = game.rules();
  const Region& here = strategy.regions.at(region);
  const auto exits = [&](Game::Fields p) {
    std::vector<Term> options;
    for (const std::size_t exit : here.exits) {
      require(exit < strategy.regions.size(), "an exit is not a region of the strategy");
      options.push_back(inside(game, strategy.regions[exit], p));
    }
    return game.terms().any(options);
  };
  const Term key = game.terms().number(rules.move->width, here.key);
  const Term by_key = game.to_move(strategy.player) & game.at(rules.legal, rules.fields, key) &
                      exits(game.next(rules.fields, key));
  const Term by_any = implies(rules.legal, exits(rules.next));
  const Term ends_well = strategy.draw_suffices ? ~rules.won[index_of(opponent(strategy.player))]
                                                : rules.won[index_of(strategy.player)];
  return implies(inside(game, here, rules.fields), ite(rules.over, ends_well, by_key | by_any));
}

Formula batch_closed(const Game& game, const RegionStrategy& strategy, std::size_t batch) {
  std::vector<Term> closed;
  const std::size_t first = batch * strategy.batch_size;
  for (std::size_t i = first; i < strategy.regions.size() && i - first < strategy.batch_size; ++i) {
    closed.push_back(region_closed(game, strategy, i));
  }
  Formula formula{game.rules().fields, implies(game.rules().valid, game.terms().all(closed))};
  formula.variables.push_back(game.rules().move);
  return formula;
}

//   well formed    every region is closed    the root is valid, and in a region
//   ---------------------------------------------------------------------------
//                the player forces a good ending from the root
Theorem RegionRule::prove(const Game& game, const RegionStrategy& strategy, const Position& root,
                          std::span<const Theorem> earlier) {
  require(!strategy.regions.empty() && strategy.batch_size > 0, "a region strategy is empty");
  Bases rests_on{Basis::Regions};
  cite_formula(earlier, game, well_formed(game), rests_on,
               "regions are used before the game is proved well formed");
  for (std::size_t batch = 0; batch < strategy.batches(); ++batch) {
    cite_formula(earlier, game, batch_closed(game, strategy, batch), rests_on,
                 "a batch of regions is not proved closed");
  }
  const GameRules& rules = game.rules();
  require(game.holds(rules.valid & inside(game, strategy.regions.back(), rules.fields), root),
          "the root is not a valid position of the last region");
  auto positions = std::make_shared<PositionSet>(game.position_width());
  positions->insert(root.words());
  const Objective objective{strategy.draw_suffices ? Objective::Result::NotLose
                                                   : Objective::Result::Win};
  return {game, Forces{strategy.player, objective, positions}, rests_on};
}

}  // namespace winproof

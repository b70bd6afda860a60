// Forgers of lemmas and regions. The SAT solver is their accomplice: it finds a refutation if the
// kernel's facts allow one.
#pragma once

#include "forger/trial.hpp"
#include "trusted/kernel/core/connectivity.hpp"

namespace winproof::testing {

// A table game, or a board of up to four cells.
inline GameRules small_rules(Random& random, bool faults) {
  if (!random.one_in(3)) return rules_from_text(table_game(random, faults));
  const std::array boards{"hex:2", "hex:1x2", "hex:3x1", "square:2"};
  return named_game(random.pick(boards))->game().rules();
}

// The theorem that the game is well formed, if it is.
inline std::vector<Theorem> finiteness_of(const Game& game) {
  try {
    return {prove(game, {well_formed(game), {}, {}})};
  } catch (const Rejected&) {
    return {};
  }
}

// Draws steps, each over the positions, moves and witnesses that the ones before have brought up.
class LemmaSource {
 public:
  LemmaSource(Random& random, const Game& game, bool ground)
      : random_(random), game_(game), rules_(game.rules()) {
    if (!ground) lemma.statement.variables = rules_.fields;
    positions_ = {ground ? game.constants(random.bits(game.position_width())) : rules_.fields};
  }

  // A clause about the first position, and now and then about whatever else has come up.
  void state() {
    std::vector<Term> literals{~game_.at(rules_.valid, positions_[0])};
    for (std::uint32_t count = 1 + random_.below(3); count > 0; --count) {
      const std::vector<Term>& p = random_.one_in(8) ? random_.pick(positions_) : positions_[0];
      const std::array conditions{rules_.over, rules_.first_to_move, rules_.won[0], rules_.won[1]};
      const Term atom = random_.one_in(3) ? game_.at(random_.pick(conditions), p)
                                          : game_.win(random_.pick(both_players), p);
      literals.push_back(random_.one_in(2) ? atom : ~atom);
    }
    lemma.statement.body = game_.terms().any(literals);
    const Term rank =
        game_.at(rules_.rank, positions_[random_.one_in(16) ? positions_.size() - 1 : 0]);
    lemma.measure = random_.one_in(4) ? ~rank : rank;
  }

  void add_fact() {
    const std::vector<Term> p = random_.one_in(2) ? positions_[0] : random_.pick(positions_);
    if (!rules_.graphs.empty() && random_.one_in(2)) return add_connectivity(p);
    Step step{random_.one_in(2) ? Step::Kind::Unfold : Step::Kind::Try, random_.below(2), p};
    Term move = witness_of(game_, step, lemma.steps.size());
    if (!move) step.args.push_back(move = value(rules_.move->width));
    positions_.push_back(game_.next(p, move));
    add(step);
  }

  void add_instance(std::span<const Theorem> earlier) {
    Step step{Step::Kind::Induct, random_.below(earlier.size() + 1), random_.pick(positions_)};
    std::size_t arity = lemma.statement.variables.size();
    if (step.index < earlier.size()) {
      step.kind = Step::Kind::Use;
      arity = earlier[step.index].as<Formula>()->variables.size();
    }
    step.args.resize(arity, value(rules_.move->width));
    add(step);
  }

  Lemma lemma;
  std::vector<Term> witnesses;

 private:
  Term value(std::size_t width) {
    const Term known = witnesses.empty() ? Term() : random_.pick(witnesses);
    if (known && known->width == width && !random_.one_in(4)) return known;
    return game_.terms().constant(random_.bits(width));
  }

  void add_connectivity(const std::vector<Term>& p) {
    Step step{
        static_cast<Step::Kind>(5 + random_.below(4)), random_.below(2), {p[random_.below(2)]}};
    const Graph& graph = *rules_.graphs[step.index];
    if (step.kind == Step::Kind::ByPath) step.args.push_back(value(path_width(graph)));
    if (step.kind == Step::Kind::ByCut) step.args.push_back(value(graph.vertices));
    add(step);
  }

  void add(const Step& step) {
    if (const Term witness = witness_of(game_, step, lemma.steps.size()))
      witnesses.push_back(witness);
    lemma.steps.push_back(step);
  }

  Random& random_;
  const Game& game_;
  const GameRules& rules_;
  std::vector<std::vector<Term>> positions_;
};

// No solver here: the fact of a single step must be true, for some value of its witness.
inline void forge_facts(Random& random, Tally& tally) {
  const Game game(small_rules(random, false));
  Oracle oracle(game);
  for (int round = 0; round < 100; ++round) {
    LemmaSource source(random, game, true);
    source.lemma.statement.body = game.terms().boolean(false);
    source.add_fact();
    tally.offer([&] { return obligation(game, source.lemma, {}); },
                [&](const Query& query) {
                  return !oracle.holds(Formula{source.witnesses, ~game.terms().all(query.facts)});
                });
  }
}

inline void forge_lemmas(Random& random, Tally& tally) {
  const Game game(small_rules(random, random.one_in(4)));
  Oracle oracle(game);
  std::vector<Theorem> earlier = finiteness_of(game);
  for (int round = 0; round < 20; ++round) {
    LemmaSource source(random, game, random.one_in(3));
    for (std::uint32_t steps = 1 + random.below(6); steps > 0; --steps) source.add_fact();
    for (std::uint32_t steps = random.below(4); steps > 0; --steps) source.add_instance(earlier);
    source.state();
    tally.offer([&] { return earlier.emplace_back(prove(game, source.lemma, earlier)); },
                [&](const Theorem& theorem) { return oracle.holds(*theorem.as<Formula>()); });
  }
}

// A region for each won position, then a few made wider, and a root that may be lost.
inline void forge_regions(Random& random, Tally& tally) {
  const Game game(rules_from_text(table_game(random, random.one_in(3))));
  Oracle oracle(game);
  const std::vector<Theorem> finite = finiteness_of(game);
  for (int round = 0; round < 10; ++round) {
    RegionStrategy strategy{random.pick(both_players), 3 + random.below(6), {}};
    const Word root = random.below(8);
    for (Word step = 1; step <= 8; ++step) {
      const Word position = (root + step) % 8;
      if (position != root && !oracle.forces(strategy.player, {}, position)) continue;
      const Word mask = random.one_in(10) ? random.below(8) : 7;
      Region region{Bits::of(3, mask), Bits::of(3, position & mask), random.below(4), {}};
      for (const auto& [move, child] : oracle.state(position).children) {
        if (oracle.forces(strategy.player, {}, child)) region.key = move;
      }
      strategy.regions.push_back(region);
    }
    for (Region& region : strategy.regions) {
      for (std::size_t exit = 0; exit < strategy.regions.size(); ++exit) {
        if (!random.one_in(20)) region.exits.push_back(exit);
      }
    }
    const auto check = [&] {
      std::vector<Theorem> earlier = finite;
      for (std::size_t batch = 0; batch < strategy.batches(); ++batch) {
        earlier.push_back(prove(game, {batch_closed(game, strategy, batch), {}, {}}));
      }
      return RegionRule::prove(game, strategy, Bits::of(3, root), earlier);
    };
    tally.offer(check, [&](const Theorem& theorem) { return oracle.holds(*theorem.as<Forces>()); });
  }
}

}  // namespace winproof::testing

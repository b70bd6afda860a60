#include "prove/region_prover.hpp"

#include <fmt/format.h>

#include <deque>
#include <future>

namespace winproof {
namespace {

OpenRegion open_region(const Game& game, const RegionStrategy& strategy, std::size_t batch,
                       const Model& model) {
  OpenRegion open{batch * strategy.batch_size, {}, 0};
  while (model.value(region_closed(game, strategy, open.region))[0]) ++open.region;
  for (const Term field : game.rules().fields) open.position.append(model.value(field));
  open.move = static_cast<Move>(model.value(game.rules().move).low_word());
  return open;
}

}  // namespace

// On a board, the second player's connection is easier to refute a cut of, than the first
// player's path is to refute by parity.
bool needs_barrier(const Ruleset& ruleset, Player player) {
  const std::optional<ZoneGoal> goal = ruleset.zone_goal(player);
  return player == Player::Second && goal && goal->kind == ZoneGoal::Kind::Join;
}

std::vector<Step> connectivity_steps(const Ruleset& ruleset, Player player, std::size_t barrier) {
  using Kind = Step::Kind;
  const GameRules& rules = ruleset.game().rules();
  if (const std::optional<ZoneGoal> goal = ruleset.zone_goal(player)) {
    const Term own = rules.fields.at(goal->own_field);
    const Term other = rules.fields.at(goal->other_field);
    if (goal->kind == ZoneGoal::Kind::Block) return {{Kind::Path, goal->graph, {other}}};
    std::vector<Step> steps{{Kind::Cut, goal->graph, {own}}};
    if (needs_barrier(ruleset, player)) steps.push_back({Kind::Use, barrier, {other, own}});
    return steps;
  }
  std::vector<Term> roots{rules.valid, rules.first_to_move, rules.over,
                          rules.legal, rules.won[0],        rules.won[1]};
  roots.insert(roots.end(), rules.next.begin(), rules.next.end());
  std::vector<Step> steps;
  for (const Term atom : subterms(roots)) {
    if (atom->op != Op::Connected) continue;
    const auto graph = std::ranges::find(rules.graphs, atom->graph) - rules.graphs.begin();
    for (const Kind kind : {Kind::Path, Kind::Cut}) {
      steps.push_back({kind, static_cast<std::size_t>(graph), atom->args});
    }
  }
  return steps;
}

void require_rank(const Ruleset& ruleset) {
  if (ruleset.game().rules().rank) return;
  throw BadInput(
      "SAT can state a strategy only if the rules give a rank that every move lowers, "
      "and there is none for " +
      ruleset.title());
}

std::optional<OpenRegion> prove_regions(const RegionStrategy& strategy, const Position& root,
                                        Solver solver, const Budget& budget,
                                        CertificateWriter& writer) {
  const Ruleset& ruleset = writer.ruleset();
  const Game& game = ruleset.game();
  require_rank(ruleset);
  prove_shipped("finiteness", solver, budget, writer);
  const std::size_t barrier = needs_barrier(ruleset, strategy.player)
                                  ? prove_shipped("barrier", solver, budget, writer)
                                  : 0;
  const std::vector<Step> steps = connectivity_steps(ruleset, strategy.player, barrier);
  const std::vector<const Formula*> earlier = writer.formulas();

  const auto policy = budget.threads > 1 ? std::launch::async : std::launch::deferred;
  std::deque<std::future<std::variant<Refutation, Model>>> running;
  std::vector<Refutation> refutations;
  for (std::size_t batch = 0; batch < strategy.batches(); ++batch) {
    while (running.size() < budget.threads && batch + running.size() < strategy.batches()) {
      const Lemma lemma{batch_closed(game, strategy, batch + running.size()), {}, steps};
      running.push_back(std::async(policy, solve_query, obligation(game, lemma, earlier), solver,
                                   std::cref(budget)));
    }
    if (batch % 16 == 0) {
      budget.progress(fmt::format("query {} of {}", batch + 1, strategy.batches()));
    }
    auto result = running.front().get();
    running.pop_front();
    if (const auto* model = std::get_if<Model>(&result)) {
      return open_region(game, strategy, batch, *model);
    }
    refutations.push_back(std::get<Refutation>(std::move(result)));
  }
  writer.regions(strategy, root, steps, refutations);
  return std::nullopt;
}

std::vector<NamedQuery> region_queries(const Ruleset& ruleset, const RegionStrategy& strategy) {
  const Game& game = ruleset.game();
  require_rank(ruleset);
  std::vector<NamedQuery> queries{
      {"finiteness", obligation(game, {well_formed(game), {}, {}}, {})}};
  std::vector<ScriptLemma> barrier;
  std::vector<const Formula*> earlier;
  if (needs_barrier(ruleset, strategy.player)) {
    barrier = expand_script(shipped_script("barrier"), ruleset);
    for (Query& query : script_queries(game, barrier)) {
      queries.push_back({barrier[earlier.size()].name, std::move(query)});
      earlier.push_back(&barrier[earlier.size()].lemma.statement);
    }
  }
  const std::vector<Step> steps = connectivity_steps(ruleset, strategy.player, earlier.size() - 1);
  for (std::size_t batch = 0; batch < strategy.batches(); ++batch) {
    queries.push_back(
        {fmt::format("regions-{:04}", batch + 1),
         obligation(game, {batch_closed(game, strategy, batch), {}, steps}, earlier)});
  }
  return queries;
}

}  // namespace winproof

#include "validate/pairing.hpp"

#include <algorithm>

#include "prove/region_prover.hpp"
#include "trusted/language/script.hpp"
#include "validate/pairing_facts.hpp"

namespace winproof {
namespace {

// Call a position safe if the player has the stones, and each pair is untouched or has a stone of
// the player's. A safe full board is won; and by induction, so is every safe position.
class PairingProof {
 public:
  PairingProof(const Ruleset& ruleset, const Pairing& pairing)
      : ruleset_(ruleset),
        game_(ruleset.game()),
        rules_(game_.rules()),
        pairing_(pairing),
        goal_(ruleset.zone_goal(pairing.player).value()) {}

  std::vector<ScriptLemma> lemmas(const Position& position) {
    const std::size_t finiteness = import("finiteness");
    const std::size_t barrier = needs_barrier(ruleset_, pairing_.player) ? import("barrier") : 0;
    const std::size_t covers = add(std::string(pairing_covers), covering(barrier));
    const std::size_t keeps = add("pairs-stay-safe", induction(finiteness, covers));
    const std::vector<Term> root = game_.constants(position);
    add("pairing-wins", {{{}, game_.win(pairing_.player, root)},
                         {},
                         {{Kind::Use, keeps, with(root, move(pairing_.first_move.value_or(0)))}}});
    return std::move(lemmas_);
  }

 private:
  using Kind = Step::Kind;

  std::size_t add(const std::string& name, Lemma lemma) {
    lemmas_.push_back({name, "the pairing", std::move(lemma), {}, {}});
    return lemmas_.size() - 1;
  }

  std::size_t import(const std::string& script) {
    const std::size_t base = lemmas_.size();
    for (ScriptLemma& entry : expand_script(shipped_script(script), ruleset_)) {
      for (Step& step : entry.lemma.steps) step.index += step.kind == Kind::Use ? base : 0;
      lemmas_.push_back(std::move(entry));
    }
    return lemmas_.size() - 1;
  }

  static std::vector<Term> with(std::vector<Term> position, Term last) {
    position.push_back(last);
    return position;
  }

  Term move(Move cell) const { return game_.terms().number(rules_.move->width, cell); }

  Term pair_safe(Game::Fields p, std::pair<Move, Move> pair) const {
    const auto has = [&](std::size_t field) {
      return bit_of(p[field], pair.first) | bit_of(p[field], pair.second);
    };
    return has(goal_.own_field) | ~has(goal_.other_field);
  }

  Term safe(Game::Fields p) const {
    const Term owned = game_.terms().constant(pairing_.owned);
    std::vector<Term> conditions{equal(p[goal_.own_field] & owned, owned)};
    for (const auto& pair : pairing_.pairs) conditions.push_back(pair_safe(p, pair));
    return game_.terms().all(conditions);
  }

  // A decision tree on the bits of the cell, so that few gates explain any one answer. A cell
  // outside the pairs is its own partner.
  Term partner(Term cell) const {
    std::vector<Term> level;
    for (Move own = 0; own < std::size_t{1} << cell->width; ++own) level.push_back(move(own));
    for (const auto& [a, b] : pairing_.pairs) std::swap(level[a], level[b]);
    for (std::size_t bit = 0; bit < cell->width; ++bit) {
      for (std::size_t i = 0; 2 * i < level.size(); ++i) {
        level[i] = ite(bit_of(cell, bit), level[2 * i + 1], level[2 * i]);
      }
      level.resize(level.size() / 2);
    }
    return level[0];
  }

  Lemma covering(std::size_t barrier) const {
    const Term hypotheses = rules_.valid & rules_.over & safe_here_;
    Lemma lemma{{rules_.fields, implies(hypotheses, rules_.won[index_of(pairing_.player)])},
                {},
                connectivity_steps(ruleset_, pairing_.player, barrier)};
    if (lemma.steps.at(0).kind != Kind::Cut) return lemma;
    for (const Term fact :
         counting_facts(ruleset_, pairing_, witness_of(game_, lemma.steps[0], 0))) {
      lemma.steps.push_back({Kind::Define, 0, {fact}});
    }
    return lemma;
  }

  // For all p and m: the player wins if p is safe, or if the player's move m makes it so.
  Lemma induction(std::size_t finiteness, std::size_t covers) const {
    const std::vector<Term>& p = rules_.fields;
    const std::size_t player = index_of(pairing_.player);
    const Term turn = game_.to_move(pairing_.player);
    const Term mends = turn & ~rules_.over & rules_.legal & safe(rules_.next);
    Lemma lemma{{with(p, rules_.move),
                 implies(rules_.valid & (safe_here_ | mends), game_.win(pairing_.player, p))},
                rules_.rank,
                {{Kind::Unfold, player, p}}};
    const Term best = witness_of(game_, lemma.steps[0], 0);
    const Term answer = partner(best);
    const std::vector<Term> played = game_.next(p, best);
    const std::vector<Term> answered = game_.next(played, answer);
    lemma.steps.insert(lemma.steps.end(), {{Kind::Use, covers, p},
                                           {Kind::Use, finiteness, with(p, best)},
                                           {Kind::Induct, 0, with(played, answer)},
                                           {Kind::Try, player, with(p, rules_.move)},
                                           {Kind::Use, finiteness, with(p, rules_.move)},
                                           {Kind::Induct, 0, with(rules_.next, move(0))}});
    const Term needs_answer = ~turn & game_.at(rules_.legal, played, answer);
    for (const auto& pair : pairing_.pairs) {
      const Term stays = ite(needs_answer, pair_safe(answered, pair), pair_safe(played, pair));
      lemma.steps.push_back({Kind::Define, 0, {implies(safe_here_ & ~rules_.over, stays)}});
    }
    return lemma;
  }

  const Ruleset& ruleset_;
  const Game& game_;
  const GameRules& rules_;
  const Pairing& pairing_;
  ZoneGoal goal_;
  Term safe_here_ = safe(rules_.fields);
  std::vector<ScriptLemma> lemmas_;
};

}  // namespace

std::vector<ScriptLemma> pairing_lemmas(const Ruleset& ruleset, const Position& position,
                                        const Pairing& pairing) {
  require_rank(ruleset);
  return PairingProof(ruleset, pairing).lemmas(position);
}

std::vector<Move> losing_choice(const Ruleset& ruleset, const Pairing& pairing,
                                const Model& model) {
  const std::size_t field = ruleset.zone_goal(pairing.player).value().own_field;
  const Bits own = model.value(ruleset.game().rules().fields[field]);
  std::vector<Move> choice;
  for (const auto& [a, b] : pairing.pairs) choice.push_back(own[a] ? a : b);
  return choice;
}

}  // namespace winproof

// A forger of strategies that cite lemmas. Its lemmas are true, and as strong as brute force can
// make them; its reasons are honest wherever they can be, but for a slip now and then.
#pragma once

#include "forger/calculus_forgers.hpp"
#include "trusted/kernel/lemmas/citing_strategy.hpp"

namespace winproof::testing {

class CitingForger {
 public:
  explicit CitingForger(Random& random)
      : random_(random),
        game_(rules_from_text(table_game(random, random.one_in(4)))),
        oracle_(game_),
        theorems_(finiteness_of(game_)),
        solved_(!theorems_.empty()) {
    if (solved_) prove_all_values();
    for (int count = 0; count < 4; ++count) prove_random_lemma();
  }

  void offer(Tally& tally) {
    Goals roots = no_goals(game_);
    for (std::uint32_t count = 1 + random_.below(2); count > 0; --count) {
      const Word root = random_.below(states);
      random_.pick(roots).insert({&root, 1});
    }
    int batches = 0;
    const auto justify = [&](Aim aim, std::span<const Word> positions) {
      require(++batches < 30, "the forger gives up");
      Reasons reasons;
      for (const Word position : positions) add_reason(aim, position, reasons);
      return reasons;
    };
    tally.offer(
        [&] {
          if (!rule_) rule_.emplace(game_, theorems_, numbers_);
          return rule_->prove(roots, justify);
        },
        [&](const std::vector<Theorem>& proved) {
          return std::ranges::all_of(
              proved, [&](const Theorem& theorem) { return oracle_.holds(*theorem.as<Forces>()); });
        });
  }

 private:
  static constexpr Word states = 8;

  // Bit 8 v + p of `table` is H(p, v). The premises are at v, and then at p xor v.
  struct Known {
    Aim conclusion;
    Word table;
  };

  bool forces(Aim aim, Word position) {
    return oracle_.forces(aim.player, aim.objective(), position);
  }

  void prove_all_values() {
    Terms& terms = game_.terms();
    Lemma lemma;
    std::vector<Term> values;
    for (Word state = 0; state < states; ++state) {
      if (!oracle_.state(state).valid) continue;
      const std::vector<Term> p{terms.number(3, state)};
      for (const Player player : both_players) {
        values.push_back(equal(game_.win(player, p), terms.boolean(forces({player}, state))));
        lemma.steps.push_back({Step::Kind::Unfold, index_of(player), p});
        for (const auto& [move, child] : oracle_.state(state).children) {
          lemma.steps.push_back({Step::Kind::Try, index_of(player), {p[0], terms.number(2, move)}});
        }
      }
    }
    lemma.statement.body = terms.all(values);
    theorems_.push_back(prove(game_, lemma, theorems_));
  }

  void prove_random_lemma() {
    Terms& terms = game_.terms();
    const Term p = game_.rules().fields[0];
    const Term v = terms.variable("v", 3);
    Known known{random_.pick(all_aims), 0};
    std::vector<Aim> premises(random_.below(3));
    for (Aim& aim : premises) aim = random_.one_in(2) ? known.conclusion : random_.pick(all_aims);
    for (Word row = 0; row < states * states; ++row) {
      const std::array places{row / states, row / states ^ row % states};
      bool holds = solved_ && forces(known.conclusion, row % states);
      for (std::size_t i = 0; i < premises.size(); ++i) {
        holds =
            holds || (premises[i] == known.conclusion && places.at(i) == row % states) ||
            (solved_ && oracle_.state(places.at(i)).valid && !forces(premises[i], places.at(i)));
      }
      if (holds && !random_.one_in(8)) known.table |= Word{1} << row;
    }
    Term body = known.conclusion.term(game_, {&p, 1});
    for (std::size_t i = premises.size(); i-- > 0;) {
      const Term q = i == 0 ? v : p ^ v;
      body = implies(premises[i].term(game_, {&q, 1}), body);
    }
    const Term row = operation(Op::Concat, {v, p});
    const Term test = bit_of(operation(Op::ShiftRight, {terms.number(64, known.table), row}), 0);
    Lemma lemma{{{p, v}, implies(test, body)}, {}, {}};
    if (solved_) lemma.steps.push_back({Step::Kind::Use, 1, {}});
    numbers_.push_back(theorems_.size());
    theorems_.push_back(prove(game_, lemma, theorems_));
    lemmas_.push_back(known);
  }

  void add_reason(Aim aim, Word position, Reasons& reasons) {
    for (int attempt = 0; attempt < 4; ++attempt) {
      const std::uint32_t lemma = random_.below(lemmas_.size());
      const Word value = random_.below(states);
      const bool fits = lemmas_[lemma].conclusion.implies(aim) || random_.one_in(6);
      const bool holds = (lemmas_[lemma].table >> (states * value + position) & 1U) != 0;
      if (!fits || !(holds || random_.one_in(6))) continue;
      reasons.each.push_back({Reason::Kind::Cite, lemma});
      reasons.values.push_back(value);
      return;
    }
    const Oracle::State& state = oracle_.state(position);
    Reason reason{Reason::Kind::Rules, random_.below(4)};
    if ((!state.over && state.mover == aim.player) != random_.one_in(8)) {
      reason.kind = Reason::Kind::Play;
    }
    for (const auto& [move, child] : state.children) {
      if (forces(aim, child) && !random_.one_in(8)) reason.index = move;
    }
    if (random_.one_in(8)) reason.kind = Reason::Kind::Wait;
    reasons.each.push_back(reason);
  }

  Random& random_;
  Game game_;
  Oracle oracle_;
  std::vector<Theorem> theorems_;
  bool solved_;  // or else only a lemma that repeats its premise can be proved
  std::vector<std::size_t> numbers_;
  std::vector<Known> lemmas_;
  std::optional<CitingStrategyRule> rule_;
};

inline void forge_citing_strategies(Random& random, Tally& tally) {
  CitingForger forger(random);
  for (int round = 0; round < 200; ++round) forger.offer(tally);
}

}  // namespace winproof::testing

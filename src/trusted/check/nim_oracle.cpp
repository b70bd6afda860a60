#include "trusted/check/nim_oracle.hpp"

#include "trusted/check/outcomes.hpp"
#include "trusted/games/heaps/closed_form.hpp"

namespace winproof {
namespace {

constexpr Limit heap_moves{"moves to try among the heaps", 1U << 24U};

// A lost position of Nim has an XOR of 0 or 1, so two sizes are all that a heap can go to.
void visit_nim_candidates(const Heaps& heaps, const std::function<Onward(const HeapMove&)>& visit) {
  Word sum = 0;
  for (const Word heap : heaps) sum ^= heap;
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    for (const Word left : {heaps[i] ^ sum, heaps[i] ^ sum ^ 1}) {
      if (left < heaps[i] && visit({i, heaps[i] - left, 0}) == Onward::Stop) return;
    }
  }
}

}  // namespace

std::optional<HeapVerdict> HeapFormula::verdict(const Heaps& heaps) const {
  if (table == nullptr) return HeapVerdict{!misere_nim_lost(heaps), std::nullopt};
  const std::optional<Word> value = table->value(heaps);
  if (!value) return std::nullopt;
  return HeapVerdict{*value != 0, rules.misere ? std::nullopt : value};
}

std::vector<HeapMove> HeapFormula::winning_moves(const Heaps& heaps, std::size_t most) const {
  const std::optional<Period> period = table != nullptr ? table->period : std::nullopt;
  std::vector<HeapMove> moves;
  std::uint64_t tried = 0;
  const auto consider = [&](const HeapMove& move) {
    heap_moves.check(++tried);
    const std::optional<HeapVerdict> after = verdict(heaps_after(heaps, move));
    require(after.has_value(), "the theorems do not decide a move");
    if (!after->mover_wins) moves.push_back(move);
    if (moves.size() >= most) return Onward::Stop;
    // Past one period, a split has the value of one with a smaller part. If none won, none will.
    const bool won =
        !moves.empty() && moves.back().heap == move.heap && moves.back().take == move.take;
    const bool repeats = period && move.part >= period->start + period->length;
    return repeats && !won ? Onward::SkipLargerParts : Onward::Continue;
  };
  if (rules.is_nim()) {
    visit_nim_candidates(heaps, consider);
  } else {
    visit_moves(rules, heaps, consider);
  }
  return moves;
}

HeapOracle::HeapOracle(const HeapRuleset& ruleset, std::span<const Theorem> theorems,
                       Bases& rests_on)
    : ruleset_(ruleset), theorems_(theorems), rests_on_(rests_on) {
  const HeapRules& rules = ruleset.heap_rules();
  std::optional<Formula> bouton;
  for (const Theorem& theorem : theorems) {
    if (theorem.as<NimValues>() != nullptr) {
      formula_ = {rules, theorem.cite<NimValues>(ruleset.game(), rests_on).table.get()};
      require(formula_->table->rules == rules, "a table is about another heap game");
    } else if (theorem.as<Formula>() != nullptr && rules.is_nim() && rules.misere) {
      if (!bouton) bouton = closed_form_statement(ruleset, misere_nim_form(ruleset));
      if (*theorem.as<Formula>() != *bouton) continue;
      theorem.cite<Formula>(ruleset.game(), rests_on);
      formula_ = {rules, nullptr};
    }
  }
}

const HeapFormula* HeapOracle::formula_for(const Heaps& heaps) const {
  if (!formula_) return nullptr;
  // Bouton's formula was proved only for the heaps that the model holds.
  if (formula_->table == nullptr) return ruleset_.position_of(heaps) ? &*formula_ : nullptr;
  return formula_->table->value(heaps) ? &*formula_ : nullptr;
}

HeapVerdict HeapOracle::verdict(const Heaps& heaps) const {
  if (formula_ && (formula_->table != nullptr || formula_for(heaps) != nullptr)) {
    if (const std::optional<HeapVerdict> found = formula_->verdict(heaps)) return *found;
  }
  if (const std::optional<Position> position = ruleset_.position_of(heaps)) {
    for (const Player player : both_players) {
      if (!is_forced(theorems_, player, Objective{}, *position, rests_on_)) continue;
      return {player == Player::First, std::nullopt};
    }
  }
  throw Rejected("the theorems do not decide the heaps " + heaps_text(heaps));
}

}  // namespace winproof

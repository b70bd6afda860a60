#include "search/general/searches.hpp"

namespace winproof::general {

Searches::Searches(const Ruleset& ruleset, std::vector<ContestRules> rules, const Budget& budget)
    : ruleset_(ruleset), budget_(budget) {
  for (ContestRules& own : rules) slots_.emplace_back().rules = std::move(own);
}

Searches::Slot& Searches::slot_for(Player player, const Objective& objective) {
  return slots_[index_of(Contest::of(player, objective).player) % slots_.size()];
}

Row Searches::reduced(Slot& slot, Row position) const {
  const GameRules& rules = ruleset_.game().rules();
  if (slot.rules.reduced == rules.fields) return position;
  if (!slot.reduce)
    slot.reduce.emplace(compiled::RowTerms{rules.fields, rules.move, {slot.rules.reduced}});
  return (*slot.reduce)(position);
}

// Contests that keep the same positions share their hints.
void Searches::prepare_for_hints() {
  const GameRules& rules = ruleset_.game().rules();
  for (Slot& slot : slots_) {
    if (&slot != &slots_[0] && slot.rules.reduced == slots_[0].rules.reduced) {
      slot.hints = slots_[0].hints;
      continue;
    }
    slot.hints = std::make_shared<Hints>(budget_.memory_bytes / 4);
    slot.hinted_child.emplace(
        compiled::RowTerms{rules.fields, rules.move, {{rules.legal}, slot.rules.rules.next}});
  }
}

void Searches::add_hint(Row position, std::optional<Move> move) {
  if (hint_counts_.rows++ == 0) prepare_for_hints();
  for (Slot& slot : slots_) {
    if (!slot.hinted_child) continue;
    const Row row = (*slot.hinted_child)(position, move.value_or(0));
    slot.hints->add(reduced(slot, position), move && row[0] == 1 ? row.subspan(1) : Row());
  }
}

Searches::One& Searches::pose(Row position, Player player, const Objective& objective) {
  Slot& slot = slot_for(player, objective);
  if (!slot.one) {
    // Two searches seldom both grow large, and a strategy needs room too.
    const std::size_t eighths = (slots_.size() == 1 ? 4U : 3U) - (slot.hints ? 1 : 0);
    slot.one.emplace(ruleset_, slot.rules.rules, budget_,
                     SearchSetup{ruleset_.game().move_count(), budget_.memory_bytes / 8 * eighths,
                                 slots_.size() > 1, slot.hints.get(), &hint_counts_});
  }
  slot.one->line.restart(position);
  slot.one->search.ask(player, objective);
  slot.one->search.limit_effort(effort_limit_);
  return *slot.one;
}

Searches::One& Searches::pose_reduced(Row position, Player player, const Objective& objective) {
  return pose(reduced(slot_for(player, objective), position), player, objective);
}

std::optional<Move> Searches::best_move(const Position& position) {
  const Game& game = ruleset_.game();
  const Status status = pose(position.words(), Player::First).line.status(0);
  // A lemma may end the search where the game goes on.
  if (status.over && (slots_.size() == 1 || game.holds(game.rules().over, position)))
    return std::nullopt;
  for (const Objective::Result result : {Objective::Result::Win, Objective::Result::NotLose}) {
    if (pose_reduced(position.words(), status.mover, {result}).search.solve(0) != status.mover)
      continue;
    auto& [line, search] = pose(position.words(), status.mover, {result});
    line.open(0);
    return line.move_to(search.best_child());
  }
  return std::nullopt;
}

std::uint64_t Searches::expansions() const {
  std::uint64_t total = 0;
  for (const Slot& slot : slots_) total += slot.one ? slot.one->search.expansions() : 0;
  return total;
}

}  // namespace winproof::general

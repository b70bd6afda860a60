#include "search/impartial/heap_solver.hpp"

#include <numeric>

#include "prove/heaps/closed_form_proof.hpp"

namespace winproof {
namespace {

// Past these, the kernel's own rules take over, at the price of certificate format 2.
constexpr Word largest_wythoff_table = 8192;
constexpr std::size_t most_heaps_by_induction = 12;

Word token_count(const Heaps& heaps) {
  return std::accumulate(heaps.begin(), heaps.end(), Word{0},
                         [](Word a, Word b) { return a + std::min(b, ~a); });
}

}  // namespace

std::unique_ptr<HeapRuleset> ruleset_for_heaps(const HeapRuleset& game,
                                               std::span<const Heaps> rows) {
  const HeapRules& rules = game.heap_rules();
  Heaps largest(rules.diagonal ? 2 : 1);
  for (const Heaps& row : rows) {
    if (rules.splits()) {
      largest[0] = std::max(largest[0], token_count(row));
      continue;
    }
    largest.resize(std::max(largest.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) largest[i] = std::max(largest[i], row[i]);
  }
  GameSource source = game.source();
  source.options.erase("heap-count");
  source.options["heaps"] = heaps_text(largest);
  return std::make_unique<HeapRuleset>(std::move(source));
}

bool is_small_game(const HeapRuleset& game, const Heaps& heaps) {
  constexpr Word most_positions = 5000;
  if (game.game().rules().move_count.value_or(~Move{0}) > 2048) return false;
  if (game.heap_rules().splits()) return token_count(heaps) <= 15;
  Word positions = 1;
  for (const Word heap : heaps) {
    positions = std::min(positions, most_positions) * (std::min(heap, most_positions) + 1);
  }
  return positions < most_positions;
}

HeapSolver::HeapSolver(const HeapRuleset& game, std::span<const Heaps> rows, const Budget& budget)
    : game_(game), budget_(budget) {
  const HeapRules& rules = game_.heap_rules();
  Word largest = 0;
  Word largest_least = 0;
  bool single = !rules.splits();
  bool small = true;
  for (const Heaps& row : rows) {
    largest = std::max(largest, std::ranges::max(row));
    largest_least = std::max(largest_least, std::ranges::min(row));
    single = single && row.size() == 1;
    small = small && is_small_game(game_, row);
  }
  if (rules.misere && rules.is_nim() && !small) {
    formula_.emplace(game_.model());
  } else if (rules.diagonal && largest >= largest_wythoff_table) {
    formula_.emplace(table_.emplace(wythoff_partner_table(rules, largest_least)).table);
  } else if (!rules.misere || rules.diagonal || single) {
    formula_.emplace(table_.emplace(table_up_to(rules, largest, budget)).table);
  } else {
    labeller_ = std::make_unique<Labeller>(game_, budget);
  }
}

Position HeapSolver::position_of(const Heaps& heaps) const {
  std::optional<Position> position = game_.model().position_of(heaps);
  if (!position)
    throw LimitReached("limit reached: the model has no room for " + heaps_text(heaps));
  return *std::move(position);
}

ImpartialValue HeapSolver::verdict(const Heaps& heaps) {
  if (labeller_) {
    const Position position = position_of(heaps);
    labeller_->keep(position);
    return {labeller_->mover_wins(position), std::nullopt};
  }
  const std::optional<ImpartialValue> found = formula_->value(heaps);
  if (!found) throw BadInput("this game has no position " + heaps_text(heaps));
  return *found;
}

std::optional<Heaps> HeapSolver::winning_move(const Heaps& heaps) {
  std::optional<Heaps> after;
  if (!labeller_) {
    if (!verdict(heaps).mover_wins) return std::nullopt;
    for (const HeapMove& move : formula_->winning_moves(heaps, 1)) after = heaps_after(heaps, move);
    return after;
  }
  visit_moves(game_.heap_rules(), heaps, [&](const HeapMove& move) {
    if (labeller_->mover_wins(position_of(heaps_after(heaps, move)))) return Onward::Continue;
    after = heaps_after(heaps, move);
    return Onward::Stop;
  });
  return after;
}

void HeapSolver::write(CertificateWriter& writer) const {
  if (table_) return table_->write(writer);
  if (labeller_) return labeller_->write(writer);
  if (game_.model().heap_count() > most_heaps_by_induction) {
    return writer.computed(Computation::MisereNim);
  }
  require(
      !prove_closed_form(game_, misere_nim_form(game_.model()), Solver::Cadical, budget_, writer),
      "Bouton's formula fails");
}

}  // namespace winproof

#include "trusted/check/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace winproof {
namespace {

constexpr Objective to_win{Objective::Result::Win};
constexpr Objective not_to_lose{Objective::Result::NotLose};

// The checker says nothing of goals unless the theorems fix both.
void add_goals(const Ruleset& names, std::span<const Theorem> theorems, const Position& position,
               Finding& finding) {
  Bases rests_on;
  std::vector<std::uint64_t> goals;
  for (const Player player : both_players) {
    std::optional<ScoreRange> range = gdl_goal_range(names, player);
    if (!range) return;
    for (const Theorem& theorem : theorems) {
      const auto* forces = theorem.as<Forces>();
      if (forces == nullptr || !forces->positions->find(position.words())) continue;
      theorem.cite<Forces>(theorem.game(), rests_on);
      narrow_score(*range, player, forces->player, forces->objective);
    }
    if (range->least != range->most) return;
    goals.push_back(range->least);
  }
  finding.rests_on.merge(rests_on);
  finding.statement += fmt::format(
      "\nTo win is to get the higher goal value. The most that each role can force is {} for {} "
      "and {} for {}.",
      goals[0], names.player_name(Player::First), goals[1], names.player_name(Player::Second));
  finding.details["goals"] = goals;
}

}  // namespace

void narrow_score(ScoreRange& range, Player scorer, Player forcer, const Objective& objective) {
  if (forcer == scorer) {
    range.least = std::max(range.least, objective.own_score_at_least);
  } else {
    range.most = std::min(range.most, objective.other_score_at_most);
  }
}

bool is_forced(std::span<const Theorem> theorems, Player player, const Objective& objective,
               const Position& position, Bases& rests_on) {
  for (const Theorem& theorem : theorems) {
    const auto* forces = theorem.as<Forces>();
    if (forces == nullptr || forces->player != player) continue;
    if (!forces->objective.implies(objective)) continue;
    if (!forces->positions->find(position.words())) continue;
    theorem.cite<Forces>(theorem.game(), rests_on);
    return true;
  }
  return false;
}

std::optional<Player> proved_winner(std::span<const Theorem> theorems, const Position& position,
                                    Bases& rests_on) {
  for (const Player player : both_players) {
    if (is_forced(theorems, player, to_win, position, rests_on)) return player;
  }
  for (const Player player : both_players) {
    require(is_forced(theorems, player, not_to_lose, position, rests_on),
            "the theorems do not decide the claimed position");
  }
  return std::nullopt;
}

Finding find_outcome(const Ruleset& names, std::span<const Theorem> theorems,
                     const Position& position) {
  Finding finding;
  finding.position = position;
  const std::optional<Player> winner = proved_winner(theorems, position, finding.rests_on);
  finding.outcome = Outcome::Draw;
  if (winner)
    finding.outcome = winner == names.game().mover(position) ? Outcome::Win : Outcome::Loss;
  finding.statement = fmt::format("From {}: {}.", names.position_text(position),
                                  winner ? names.player_name(*winner) + " has a winning strategy"
                                         : "best play draws, as each player can avoid losing");
  if (winner)
    finding.details["winner"] = *winner == Player::First ? "first" : std::string("second");
  if (names.source().family == "pg") finding.details["black_wins"] = winner == Player::First;
  add_goals(names, theorems, position, finding);
  return finding;
}

Finding find_winning_moves(const Ruleset& names, std::span<const Theorem> theorems,
                           const Position& position) {
  Finding finding = find_outcome(names, theorems, position);
  const Game& game = names.game();
  const Player mover = game.mover(position);
  const std::vector<Move> legal = game.legal_moves(position);
  std::vector<Move> winning;
  std::vector<std::string> texts;
  for (const Move move : legal) {
    const Position after = game.play(position, move);
    if (is_forced(theorems, mover, to_win, after, finding.rests_on)) {
      winning.push_back(move);
      texts.push_back(names.move_name(position, move));
    } else {
      require(is_forced(theorems, opponent(mover), not_to_lose, after, finding.rests_on),
              "the theorems do not decide the move " + names.move_name(position, move));
    }
  }
  finding.statement += fmt::format(
      "\nOf the {} legal moves, {} win{}{}{}.", legal.size(),
      winning.empty() ? "none" : fmt::format("exactly {}", texts.size()),
      winning.size() <= 1 ? "s" : "", winning.empty() ? "" : ": ", fmt::join(texts, " "));
  finding.winning_moves = winning;
  finding.details["winning_moves"] = texts;
  return finding;
}

}  // namespace winproof

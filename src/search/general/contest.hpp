// The question that search asks: can this player force that objective? So each ending is a win for
// exactly one player.
#pragma once

#include "search/general/line.hpp"
#include "trusted/kernel/core/strategy.hpp"

namespace winproof::general {

struct Contest {
  Player player = Player::First;
  Objective objective = {};

  // A question and its negation are one contest.
  static Contest of(Player player, const Objective& objective) {
    using Result = Objective::Result;
    const bool caps_other = objective.other_score_at_most != Objective{}.other_score_at_most;
    if (objective.own_score_at_least == 0 && objective.result == Result::NotLose && !caps_other) {
      return {opponent(player), {Result::Win}};
    }
    if (objective.own_score_at_least == 0 && objective.result == Result::Any && caps_other) {
      return {opponent(player),
              {Result::Any, static_cast<std::uint16_t>(objective.other_score_at_most + 1)}};
    }
    return {player, objective};
  }

  // Keeps its entries in a table apart from those of other contests.
  Word salt() const {
    return scramble(Word{index_of(player)} << 40U | static_cast<Word>(objective.result) << 32U |
                    Word{objective.own_score_at_least} << 16U | objective.other_score_at_most);
  }

  Player winner_at(const Status& ending) const {
    return meets(ending, player, objective) ? player : opponent(player);
  }
};

}  // namespace winproof::general

// The four things that Win can say of a position, and the objectives that they amount to.
#pragma once

#include <array>

#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// What a player is to force. There is no room for a demand on scores, of which Win says nothing.
struct Aim {
  Player player = Player::First;
  bool draw_suffices = false;

  // The numbers are part of the certificate format.
  constexpr std::size_t number() const { return index_of(player) + (draw_suffices ? 2 : 0); }
  constexpr bool operator==(const Aim&) const = default;

  Objective objective() const {
    return {draw_suffices ? Objective::Result::NotLose : Objective::Result::Win};
  }
  bool implies(Aim weaker) const {
    return player == weaker.player && objective().implies(weaker.objective());
  }
  // In a well-formed game, this holds at a valid p exactly if the player can force the objective.
  Term term(const Game& game, Game::Fields p) const {
    return draw_suffices ? ~game.win(opponent(player), p) : game.win(player, p);
  }
};

// In the order of their numbers.
inline constexpr std::array all_aims{Aim{Player::First, false}, Aim{Player::Second, false},
                                     Aim{Player::First, true}, Aim{Player::Second, true}};
template <typename T>
using PerAim = std::array<T, all_aims.size()>;

}  // namespace winproof

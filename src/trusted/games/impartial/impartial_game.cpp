#include "trusted/games/impartial/impartial_game.hpp"

#include <fmt/format.h>

namespace winproof {

std::string ImpartialRuleset::title() const {
  return name() + (misere() ? ", in misère play" : ", in normal play");
}

std::string ImpartialRuleset::move_name(const Position& position, Move move) const {
  if (model().spare_width() == 0 || game().rules().move->width > 32 || move < first_spare_move()) {
    return own_move_name(position, move);
  }
  return fmt::format("*{}", move - first_spare_move());
}

std::string ImpartialRuleset::position_text(const Position& position) const {
  const Word spare = model().spare_heap(position);
  return fmt::format("{}{}, with {} to move", own_position_text(position),
                     spare == 0 ? "" : fmt::format(" beside a Nim heap of {}", spare),
                     player_name(ImpartialGame::turn_of(position)));
}

std::string ImpartialRuleset::legend_of(std::string_view own_fields) const {
  return fmt::format("A position is ({}, {}whether the first player is to move).", own_fields,
                     model().spare_width() > 0 ? "a spare Nim heap, " : "");
}

}  // namespace winproof

// The names that all impartial games share.
#pragma once

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/impartial/impartial.hpp"

namespace winproof {

class ImpartialRuleset : public Ruleset {
 public:
  using Ruleset::Ruleset;

  const ImpartialGame& model() const { return static_cast<const ImpartialGame&>(game()); }
  bool misere() const { return source().options.contains("misere"); }
  std::string title() const final;
  std::string move_name(const Position& position, Move move) const final;
  std::string position_text(const Position& position) const final;
  // This move plus k leaves k in the spare heap.
  Move first_spare_move() const { return Move{1} << (game().rules().move->width - 1); }

 protected:
  virtual std::string name() const = 0;
  virtual std::string own_move_name(const Position& position, Move move) const = 0;
  virtual std::string own_position_text(const Position& position) const = 0;
  // What a position is, given what its own fields are.
  std::string legend_of(std::string_view own_fields) const;
};

}  // namespace winproof

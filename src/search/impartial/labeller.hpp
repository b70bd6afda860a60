// P and N positions of any impartial game, by backward induction over the positions that matter.
#pragma once

#include <optional>
#include <vector>

#include "describe/description.hpp"
#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/games/impartial/impartial_game.hpp"

namespace winproof {

struct ImpartialOption {
  Move move;
  Position position;
};

// Search's own move generation. The turn plays no part, and is left with the first player.
std::vector<ImpartialOption> impartial_options(const Description& game, const Position& position);

// A labelling as the kernel takes it: one strategy for each player.
class LabelStrategies {
 public:
  explicit LabelStrategies(const Game& game);

  bool has(const Position& position, Player winner) const;
  // Options must come before the positions that rely on them.
  void add(const Position& position, Player winner, Move move);
  void write(CertificateWriter& writer) const;

 private:
  std::array<StrategyGraph, 2> graphs_;
};

class Labeller {
 public:
  Labeller(const ImpartialRuleset& ruleset, const Budget& budget);

  bool mover_wins(const Position& position) { return label(position) != lost; }
  std::optional<Move> winning_move(const Position& position);

  // Adds the winner's strategy from the position to what write() writes.
  void keep(const Position& position);
  void write(CertificateWriter& writer) const { strategies_.write(writer); }

 private:
  // A winning move, or one of these.
  using Label = Move;
  static constexpr Label lost = ~Move{0};
  static constexpr Label won_at_once = lost - 1;

  std::optional<Label> known(const Position& position) const;
  Label label(const Position& position);

  Description game_;
  const Budget& budget_;
  PositionSet seen_;
  std::vector<Label> labels_;
  LabelStrategies strategies_;
};

}  // namespace winproof

// What a certificate tells its player to do. Everything that plays, shows or exports a strategy
// asks here, so they all make the same moves.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "play/plan.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/kernel/core/machine.hpp"

namespace winproof {

class CertifiedPlay;

// One line of play, in which `player` has followed the certificate. A zone strategy depends on the
// order of the moves, so a position alone would not do. Copies are independent: keep one to undo.
class CertifiedLine {
 public:
  Player player() const { return player_; }
  const Objective& objective() const { return objective_; }
  const Position& position() const { return position_; }
  const Status& status() const { return status_; }
  bool players_turn() const { return !status_.over && status_.mover == player_; }

  // The certified move. Only on the player's turn.
  Move move() const;
  // After the certified move, or on the opponent's turn after any legal move.
  CertifiedLine after(Move move) const;

  // The free cells that the player still needs, once any certified move is made: an opponent's move
  // elsewhere needs no answer. Absent if the evidence has no zones.
  std::optional<Bits> zone() const;

  // Two lines with the same position and the same memory go on alike.
  std::vector<std::uint32_t> memory() const;
  // The theorem that is being followed. Absent at an ending, and for heaps played by their values.
  std::optional<std::size_t> theorem() const { return theorem_; }

 private:
  friend class CertifiedPlay;
  CertifiedLine(const CertifiedPlay& play, Player player, Objective objective, Position position);

  const CertifiedPlay* play_;
  Player player_;
  Objective objective_;
  Position position_;
  Status status_;
  std::optional<std::size_t> theorem_;
  std::shared_ptr<const play::Plan> plan_;
};

// Not for use from several threads.
class CertifiedPlay {
 public:
  // `checked` must have kept its evidence. It must outlive this, and this its lines.
  explicit CertifiedPlay(const Checked& checked);
  CertifiedPlay(const CertifiedPlay&) = delete;
  CertifiedPlay& operator=(const CertifiedPlay&) = delete;

  const Checked& checked() const { return checked_; }

  // The player's strongest strategy from the position. Absent if no theorem gives one, as when
  // the player loses, is only proved to have a strategy, or has too many moves to list.
  std::optional<CertifiedLine> start(Player player, const Position& position) const;
  // The winner's; or in a draw that of the player who is not to move.
  std::optional<CertifiedLine> start(const Position& position) const;

  Status status(const Position& position) const;
  std::vector<Move> legal_moves(const Position& position) const;
  Position next(const Position& position, Move move) const;

  // Who has won. Connection games formally last until the board is full; here a player has won as
  // soon as the opponent could be given every free cell.
  std::optional<Player> winner(const Position& position) const;

  // What the lines of a theorem with a ZoneProof conclude.
  const ZoneLinks& links(std::size_t theorem) const;

 private:
  friend class CertifiedLine;
  bool take_up(CertifiedLine& line) const;
  std::shared_ptr<const play::Plan> plan_of(std::size_t theorem, const CertifiedLine& line) const;

  const Checked& checked_;
  std::optional<Machine> machine_;  // unless there are too many moves to list, and so to play
  play::HeapAdvisor heap_advisor_;
  mutable play::Chooser searched_moves_;
  mutable std::map<std::size_t, ZoneLinks> links_;
};

}  // namespace winproof

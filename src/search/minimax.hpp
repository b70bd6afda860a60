// The handout's algorithm, for any game: try every move, in order, on the kernel's own rules. It
// remembers positions and does nothing else that is clever, which makes it the oracle in tests.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/strategy.hpp"

namespace winproof {

class Minimax {
 public:
  Minimax(const Ruleset& ruleset, const Budget& budget);

  // The winner under best play, or nobody for a draw. Throws BadInput for an ill-formed game.
  std::optional<Player> winner(const Position& position);

  // A move that keeps the best result, unless the game is over or lost; at once, if it can.
  std::optional<Move> best_move(const Position& position);

  // Writes the strategies that decide the position, and with `all_moves` each of its children.
  void certify(const Position& position, bool all_moves, CertificateWriter& writer);
  void certify(std::span<const Position> roots, CertificateWriter& writer);

  // Adds the player's strategy from the position, which must meet the graph's objective.
  void extract(const Position& position, StrategyGraph& graph);

 private:
  struct Child {
    Move move;
    Position position;
    Status status;
  };

  std::vector<Child> children(const Position& position) const;
  static std::vector<Child> wins_first(std::vector<Child> list, Player mover);
  std::optional<Player> search(const Position& position, const Status& status);
  [[noreturn]] void ill_formed(const std::string& fault) const;

  const Ruleset& ruleset_;
  const Budget& budget_;
  Machine machine_;
  PositionSet seen_;
  struct Entry {
    bool finished = false;
    std::optional<Player> winner;
  };
  std::vector<Entry> entries_;
  std::vector<std::pair<const Position*, Move>> line_;
};

}  // namespace winproof

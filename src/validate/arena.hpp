// The positions that a claim leads to, each evaluated once.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/core/machine.hpp"
#include "trusted/kernel/core/position_set.hpp"
#include "trusted/kernel/zones/zone.hpp"

namespace winproof {

class Arena {
 public:
  using Node = std::uint32_t;

  explicit Arena(const Ruleset& ruleset);

  const Ruleset& ruleset() const { return ruleset_; }
  bool is_connection_game() const { return connection_; }
  std::size_t size() const { return entries_.size(); }

  // Both throw BadInput for a position that shows the game to be ill formed.
  Node node(const Position& position);
  const std::vector<Move>& legal(Node node);
  Node play(Node node, Move move);

  Position position(Node node) const { return positions_.at(node); }
  Player mover(Node node) const { return entries_[node].mover; }
  bool is_over(Node node) const { return entries_[node].over; }
  // Over, or in a connection game joined or cut for good, though free cells remain.
  bool is_decided(Node node) const { return is_over(node) || winner(node); }
  // Of a decided position; nobody for a draw.
  std::optional<Player> winner(Node node) const { return entries_[node].winner; }

  // For connection games only.
  Bits stones(const Position& position, Player player) const;
  // The mover takes all these cells in one turn.
  Node take_all(Node node, std::span<const Move> cells);
  // The line of a zone strategy for a won position. It keeps only the stones that are needed.
  ZoneLine reached_goal_line(Node node, Player player) const;

 private:
  struct Entry {
    Player mover;
    bool over;
    std::optional<Player> winner;
    std::vector<Move> legal;
  };

  Status status_of(const Position& position) const;
  bool has_reached_goal(const Position& position, Player player) const;
  [[noreturn]] void ill_formed(const Position& position, const std::string& fault) const;

  const Ruleset& ruleset_;
  bool connection_;
  // Absent for a ConnectionRuleset, whose rules are many times faster to apply directly.
  std::optional<Machine> machine_;
  PositionSet positions_;
  std::deque<Entry> entries_;
  std::array<std::vector<std::vector<Graph::Vertex>>, 2> neighbours_;  // in each goal's graph
};

}  // namespace winproof

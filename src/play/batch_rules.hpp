// A game's rules, applied to many positions at a time. Only the Evaluator uses these.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "describe/description.hpp"
#include "trusted/kernel/core/machine.hpp"

namespace winproof::play {

struct Assessment {
  Status status;
  // At an ending; or in a connection game as soon as a player has joined or cut for good.
  std::optional<Player> winner;
};

// Positions travel as in a Machine: rows of words, and for `next` one more word for the move.
class BatchRules {
 public:
  BatchRules() = default;
  BatchRules(const BatchRules&) = delete;
  BatchRules& operator=(const BatchRules&) = delete;
  virtual ~BatchRules() = default;

  virtual std::vector<Assessment> assess(std::span<const Word> positions) const = 0;
  // In rising order, for positions that are not over.
  virtual std::vector<std::vector<Move>> legal(std::span<const Word> positions) const = 0;
  virtual std::vector<Word> next(std::span<const Word> plays) const = 0;
};

// For any game whose moves can be listed: the checker's bit-sliced circuits.
std::unique_ptr<BatchRules> circuit_rules(const Game& game);
// For connection games and .pg games, where one search of a graph replaces a circuit of about
// vertices times edges gates. Null for other games.
std::unique_ptr<BatchRules> stone_rules(const Description& game);
// Likewise for a graph of moves.
std::unique_ptr<BatchRules> graph_rules(const Description& game);

}  // namespace winproof::play

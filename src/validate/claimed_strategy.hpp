// Judges a tree of plays as one player's strategy.
#pragma once

#include "validate/explicit_strategy.hpp"
#include "validate/fault.hpp"
#include "validate/strategy_file.hpp"

namespace winproof {

class ClaimedStrategy {
 public:
  // If the file does not name the player, it is whoever the tree wins for. Failing that, it is
  // whoever has fewer choices in it.
  ClaimedStrategy(Evaluator& evaluator, PlayTree tree);

  // Where lines that reach one position differ, it follows a faulty one if there is any.
  ExplicitStrategy strategy() const;
  Player player() const { return player_; }
  std::size_t fault_count() const { return faults_.size(); }
  // The fault at that position, or else the one with the shortest line of play.
  Fault fault(std::optional<PositionId> wanted = std::nullopt) const;

 private:
  using Vertex = PlayGraph::Vertex;
  struct Found {
    Vertex vertex;
    Fault::Kind kind;
  };

  PositionId position(Vertex vertex) const { return tree_.plays.position(vertex); }
  Move first_unlisted(Vertex vertex) const;
  std::optional<Fault::Kind> fault_at_vertex(Vertex vertex, Player player) const;
  std::vector<Found> faults_of(Player player) const;
  Player likely_player() const;
  void add_vertex(ExplicitStrategy& strategy, Vertex vertex) const;
  std::vector<Move> moves_to(const Found& found) const;
  std::string explain(const Found& found) const;

  Evaluator& evaluator_;
  PlayTree tree_;
  std::vector<bool> continued_;  // for each position, whether some line goes on from it
  Player player_ = Player::First;
  std::vector<Found> faults_;
};

}  // namespace winproof

// Judges a tree of plays as one player's strategy.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "validate/fault.hpp"
#include "validate/play_tree.hpp"

namespace winproof {

class ClaimedStrategy {
 public:
  // If the text does not name the player, it is whoever the tree wins for. Failing that, it is
  // whoever has fewer choices in it.
  ClaimedStrategy(Arena& arena, Arena::Node root, StrategyText text, const Budget& budget);

  // Where lines that reach one position differ, it follows a faulty one if there is any.
  const Plan& plan() const { return plan_; }

  std::size_t fault_count() const { return faults_.size(); }
  // The fault at that node, or else the one with the shortest line of play.
  Fault fault(std::optional<Arena::Node> node = std::nullopt) const;

 private:
  struct Found {
    std::size_t branch;
    Fault::Kind kind;
  };

  bool goes_on_elsewhere(std::size_t branch) const;
  std::optional<Fault::Kind> fault_at_branch(std::size_t branch, const Plan& plan) const;
  std::vector<Found> faults_of(const Plan& plan) const;
  Player likely_player() const;
  void add_to_plan(std::size_t branch);
  std::vector<Move> moves_to(const Found& found) const;
  std::string explain(const Found& found) const;

  Arena& arena_;
  PlayTree tree_;
  std::vector<bool> continued_;  // for each node, whether some line goes on from it
  Plan plan_;
  std::vector<Found> faults_;
};

}  // namespace winproof

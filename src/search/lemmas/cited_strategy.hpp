// From the tables of a search with lemmas to a strategy that cites them. It follows each position
// through the same leaves, reductions and symmetries as search did, and so meets what search knows.
#pragma once

#include <deque>

#include "search/lemmas/guide.hpp"
#include "search/lemmas/one_way.hpp"

namespace winproof::lemmas {

class CitedStrategy {
 public:
  // `budget` is for the extraction. The searches have their own.
  CitedStrategy(const Ruleset& ruleset, Guide& guide, general::Searches& searches,
                const Budget& budget);

  // Adds the asked player's strategy to win, or else the opponent's not to lose.
  void add(const Position& root, Player asked);
  void write(CertificateWriter& writer);

 private:
  using Goal = GoalGraph::Goal;
  using Row = GoalGraph::Row;

  Goal reach(Aim aim, Row position);
  void extend();
  bool cite_one_way(Goal goal);
  void play(Goal goal);

  const Game& game_;
  Guide& guide_;
  general::Searches& searches_;
  const Budget& budget_;
  general::Line line_;  // by the game's own rules
  std::optional<GoalGraph> graph_;
  std::vector<std::pair<Aim, Position>> roots_;
  std::deque<Goal> open_;
  std::map<std::size_t, OneWayLemma> one_way_;
  bool uses_one_way_ = true;
  std::vector<Goal> subgoals_;
};

}  // namespace winproof::lemmas

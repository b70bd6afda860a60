// Lemmas that hold in one direction only, such as dominance. Search cannot tell from them that a
// goal fails, but a strategy can cite one wherever the premises are easier than the goal.
#pragma once

#include "search/lemmas/goal_graph.hpp"
#include "search/lemmas/shortcuts.hpp"

namespace winproof::lemmas {

class OneWayLemma {
 public:
  struct Instance {
    std::vector<Position> premises;
    std::optional<Bits> value;
  };

  OneWayLemma(const Game& game, const Citable& form);

  // An instance whose premises the graph has proved, or have a lower rank and are soon won.
  std::optional<Instance> find(const Position& position, const GoalGraph& graph,
                               general::Searches& searches);

 private:
  struct Evaluated {
    Instance instance;
    bool lowers_rank;
  };

  std::optional<Evaluated> evaluate(const Position& position, const std::optional<Bits>& value);
  bool is_proved(const Instance& instance, const GoalGraph& graph) const;
  bool is_soon_won(const Instance& instance, general::Searches& searches) const;
  std::optional<Instance> generalise(const Position& position, const GoalGraph& graph,
                                     general::Searches& searches);

  const Game& game_;
  const Citable& form_;
  general::Routine routine_;
  // The values that have served, by what the premise is apart from them.
  std::map<std::vector<Word>, std::vector<Bits>> served_;
};

}  // namespace winproof::lemmas

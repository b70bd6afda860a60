// The search of each contest. Without lemmas one serves them all. With lemmas there is one for each
// player's win, since a lemma may say more of one than of the other.
#pragma once

#include <deque>

#include "search/general/proof_search.hpp"
#include "search/general/routine.hpp"

namespace winproof::general {

struct ContestRules {
  SearchRules rules;
  std::vector<Term> reduced;  // the position that search keeps in place of the fields
};

class Searches {
 public:
  struct One {
    One(const Ruleset& ruleset, const SearchRules& rules, const Budget& budget,
        const SearchSetup& setup)
        : line(ruleset, rules, budget), search(line, budget, setup) {}

    Line line;
    ProofSearch search;
  };

  // `rules` has one entry, or one for each player. The ruleset and the budget must outlive this.
  Searches(const Ruleset& ruleset, std::vector<ContestRules> rules, const Budget& budget);

  // All of these come before the first question. A move may be illegal, or absent if it has no
  // number.
  void add_hint(Row position, std::optional<Move> move);
  const HintCounts& hint_counts() const { return hint_counts_; }

  // Starts a line at the position, for the contest. Its moves are those of the position itself.
  One& pose(Row position, Player player, const Objective& objective = {});
  // The same at the position that lemmas put in its place, where the table is more likely to know
  // it.
  One& pose_reduced(Row position, Player player, const Objective& objective = {});

  // A move that keeps the best result, unless the game is over or lost.
  std::optional<Move> best_move(const Position& position);

  // Past this many expansions of its own, a search throws EffortSpent.
  void limit_effort(std::optional<std::uint64_t> expansions) { effort_limit_ = expansions; }
  std::uint64_t expansions() const;

 private:
  struct Slot {
    ContestRules rules;
    std::optional<Routine> reduce = {};
    std::optional<Routine> hinted_child = {};
    std::shared_ptr<Hints> hints = {};
    std::optional<One> one = {};
  };

  Slot& slot_for(Player player, const Objective& objective);
  Row reduced(Slot& slot, Row position) const;
  void prepare_for_hints();

  const Ruleset& ruleset_;
  const Budget& budget_;
  std::deque<Slot> slots_;
  HintCounts hint_counts_;
  std::optional<std::uint64_t> effort_limit_;
};

}  // namespace winproof::general

// What a long solve of all moves says while it runs, and when it is stopped.
#pragma once

#include <array>
#include <map>
#include <string>

#include "trusted/check/budget.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof {

class SettledMoves {
 public:
  SettledMoves(const Ruleset& ruleset, Position position, const Budget& budget)
      : ruleset_(ruleset), position_(std::move(position)), budget_(budget) {}

  // A move that is there already is passed over.
  void add(Move move, bool wins) {
    if (!wins_.emplace(move, wins).second) return;
    budget_.progress(ruleset_.move_name(position_, move) + (wins ? " wins" : " does not win"));
  }

  // `others` names the moves that do not win.
  std::string text(std::string_view others = "losing moves") const {
    if (wins_.empty()) return "no move was settled";
    std::array<std::string, 2> lists;
    for (const auto& [move, wins] : wins_) {
      lists[wins ? 0 : 1] += " " + ruleset_.move_name(position_, move);
    }
    for (std::string& list : lists) list = list.empty() ? " (none)" : list;
    return "proved so far, but not certified: winning moves" + lists[0] + "; " +
           std::string(others) + lists[1];
  }

 private:
  const Ruleset& ruleset_;
  Position position_;
  const Budget& budget_;
  std::map<Move, bool> wins_;
};

}  // namespace winproof

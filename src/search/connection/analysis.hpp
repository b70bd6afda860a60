// One player's chances in a position: a win, or else threats to win with the next move.
#pragma once

#include "search/connection/hsearch.hpp"

namespace winproof::connection {

template <typename Set>
class Analysis {
 public:
  // For the player to move it stops at the first threat, which is a win.
  void run(const Side<Set>& side, Player player, const State<Set>& state) {
    using Until = typename HSearch<Set>::Until;
    side_ = &side;
    player_ = player;
    stones_ = state.of(player);
    carriers_.clear();
    if (!side.joins) return find_cuts(state.free);
    const Groups<Set> groups(side, stones_, state.free);
    won_ = groups.connected();
    if (won_) return;
    search_.run(groups, player == state.mover ? Until::Threat : Until::Connection);
    for (const auto& threat : search_.threats()) carriers_.push_back(threat.carrier);
    note_neighbours(groups);
  }

  // Whether the player wins even without the move.
  bool wins() const { return won_ || (side_->joins && search_.connection()); }
  LineId prove_win(Lines<Set>& lines) {
    if (!side_->joins) return prove_cut(stones_, lines);
    if (!won_) return search_.found().prove(search_.connection().value(), lines, player_);
    const Set path = side_->path(side_->source(), side_->target(), stones_);
    return lines.path(player_, side_->source(), side_->target(), path);
  }

  // The free cells of each way to win with the move.
  std::span<const Set> threats() const { return carriers_; }
  LineId prove_threat(std::size_t number, Lines<Set>& lines) {
    if (!side_->joins) return prove_cut(stones_ | carriers_[number], lines);
    return search_.found().prove(search_.threats()[number], lines, player_);
  }

  // For the player to move, who has a win or a threat: the one with the smallest carrier.
  LineId prove_best(Lines<Set>& lines) {
    if (wins()) return prove_win(lines);
    const auto smallest = std::ranges::min_element(carriers_, {}, &Set::size) - carriers_.begin();
    return prove_threat(static_cast<std::size_t>(smallest), lines);
  }

  const Side<Set>& side() const { return *side_; }
  const HSearch<Set>& search() const { return search_; }

  // The other cells that a stone on `cell` would touch, and those that it would kill or capture.
  Set joined(Vertex cell) const { return side_->joins ? joined_[cell] : Set{}; }
  Set victims(Vertex cell) const { return side_->joins ? victims_[cell] : Set{}; }
  const Set& vulnerable() const { return vulnerable_; }

 private:
  void note_neighbours(const Groups<Set>& groups) {
    const Connections<Set>& found = search_.found();
    joined_.resize(side_->cells);
    victims_.resize(side_->cells);
    vulnerable_ = {};
    for (const Vertex cell : groups.free()) {
      joined_[cell] = groups.joined(cell) - Set::of(cell);
      victims_[cell] = found.captured[found.point_of[cell]];
    }
    for (const Vertex cell : groups.free()) {
      for (const Vertex killer : groups.killers(cell)) {
        victims_[killer].add(cell);
        vulnerable_.add(cell);
      }
    }
  }

  // A blocker has no connections to search for: only the moves that finish a cut.
  void find_cuts(const Set& free) {
    const Set open = side_->all - stones_;
    won_ = !side_->connects(open);
    if (won_) return;
    for (const Vertex cell :
         side_->path(side_->source(), side_->target(), open, open - free) & free) {
      if (!side_->connects(open - Set::of(cell))) carriers_.push_back(Set::of(cell));
    }
  }

  LineId prove_cut(const Set& stones, Lines<Set>& lines) const {
    Set cut = side_->reach(side_->source(), side_->all - stones) & stones;
    cut &= side_->reach(side_->target(), side_->all - cut);
    return lines.path(player_, side_->source(), side_->target(), cut);
  }

  const Side<Set>* side_ = nullptr;
  Player player_ = Player::First;
  Set stones_;
  bool won_ = false;
  std::vector<Set> carriers_;
  HSearch<Set> search_;
  std::vector<Set> joined_;
  std::vector<Set> victims_;
  Set vulnerable_;
};

}  // namespace winproof::connection

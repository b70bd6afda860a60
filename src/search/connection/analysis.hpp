// The work on a new position that needs nothing shared: connections, and an order for the moves.
#pragma once

#include "search/connection/hsearch.hpp"
#include "search/connection/mustplay.hpp"
#include "search/connection/resistance.hpp"

namespace winproof::connection {
TUNE(VCW, 1);
TUNE(GRW, 2);
TUNE(OWNW, 1);
TUNE(NORM, 0);
TUNE(CSZ, 0);

template <typename Set>
class Analysis {
 public:
  using Until = typename HSearch<Set>::Until;

  void run(const Side<Set>& side, Player player, const State<Set>& state) {
    side_ = &side;
    player_ = player;
    stones_ = state.of(player);
    free_ = state.free;
    carriers_.clear();
    if (!side.joins) return find_cuts();
    const Groups<Set> groups(side, stones_, free_);
    won_ = groups.connected();
    if (won_) return;
    search_.run(groups, player == state.mover ? Until::Threat : Until::Connection);
    for (const auto& threat : search_.threats()) carriers_.push_back(threat.carrier);
  }

  // Whether the player wins even without the move.
  bool wins() const { return won_ || (side_->joins && search_.connection()); }
  LineId prove_win(Lines<Set>& lines) {
    if (!side_->joins) return prove_cut(stones_, lines);
    if (!won_) return search_.prove(*search_.connection(), lines, player_);
    const Set path = side_->path(side_->source(), side_->target(), stones_);
    return lines.path(player_, side_->source(), side_->target(), path);
  }

  // The free cells of each way to win with the move.
  std::span<const Set> threats() const { return carriers_; }
  LineId prove_threat(std::size_t number, Lines<Set>& lines) {
    if (!side_->joins) return prove_cut(stones_ | carriers_[number], lines);
    return search_.prove(search_.threats()[number], lines, player_);
  }

  // Adds to each free cell's score its importance to this player.
  float score(std::vector<float>& scores, float weight) {
    if (!side_->joins) return 1;
    network_.reset(search_.points());
    search_.for_each_linked_pair([&](std::size_t x, std::size_t y, const Set& carrier) {
      const bool to_group = std::min(x, y) < search_.anchors();
      network_.connect(
          x, y,
          static_cast<float>((to_group ? GRW : 1) *
                             (carrier.empty() ? 1 : VCW / (1 + CSZ * carrier.size()))));
    });
    const float whole = network_.solve();
    if (NORM == 0) weight *= whole;
    for (std::size_t point = search_.anchors(); point < search_.points(); ++point) {
      scores[search_.vertex(point)] += weight * network_.current(point);
    }
    return whole;
  }

  Set captured_by(Vertex cell) const { return side_->joins ? search_.captured_by(cell) : Set{}; }

 private:
  // A blocker has no connections to search for: only the moves that finish a cut.
  void find_cuts() {
    const Set open = side_->all - stones_;
    won_ = !side_->connects(open);
    if (won_ || side_->ends_touch) return;
    for (const Vertex cell :
         side_->path(side_->source(), side_->target(), open, open - free_) & free_) {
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
  Set free_;
  bool won_ = false;
  std::vector<Set> carriers_;
  HSearch<Set> search_;
  Network network_;
};

}  // namespace winproof::connection

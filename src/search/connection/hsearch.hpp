// H-search (Anshelevich): virtual connections, built up from adjacent cells by AND and OR.
// A full connection holds with the opponent to move; a semi-connection needs one move, its key.
// Each remembers its parents, so that the few that matter can be turned into lines.
#pragma once

#include <algorithm>
#include <vector>

#include "search/connection/groups.hpp"
#include "search/connection/lines.hpp"
#include "search/connection/tune.hpp"

namespace winproof::connection {
TUNEI(ALLP, 0);
TUNEI(CAPS, 1);
TUNEI(MF, 8);
TUNEI(MS, 16);
TUNEI(LIM, 1);
TUNEI(CCG, 99);
TUNEI(GANCH, 1);

template <typename Set>
class HSearch {
 public:
  // Groups come first, starting with the two ends; then the free cells.
  using Point = std::uint16_t;
  using Id = std::uint32_t;
  enum class Until : std::uint8_t { Threat, Connection };

  // A semi-connection between the two ends.
  struct Threat {
    Set carrier;  // with the key
    Id left;
    Id right;
    Point key;
  };

  // The ends must not be joined yet.
  void run(const Groups<Set>& groups, Until until) {
    until_ = until;
    set_up(groups);
    add_neighbours(groups);
    std::size_t next_full = 0;
    std::size_t next_pair = 0;
    while (!done_) {
      if (next_full < fulls_.size()) {
        extend(static_cast<Id>(next_full++));
      } else if (next_pair < waiting_.size()) {
        combine(pairs_[waiting_[next_pair++]]);
      } else {
        break;
      }
    }
  }

  const std::vector<Threat>& threats() const { return threats_; }
  // A full connection between the ends that passes through a group, or none.
  std::optional<Id> connection() const { return connection_; }
  const Set& captured_by(Vertex cell) const { return captured_[point_of_[cell]]; }

  std::size_t points() const { return vertex_.size(); }
  std::size_t anchors() const { return anchors_; }
  Vertex vertex(std::size_t point) const { return vertex_[point]; }
  template <typename Visit>
  void for_each_linked_pair(Visit visit) const {
    for (std::size_t i = 0; i < pair_count_; ++i) {
      if (pairs_[i].fulls > 0) visit(pairs_[i].x, pairs_[i].y, pairs_[i].full[0]);
    }
  }

  LineId prove(const Threat& threat, Lines<Set>& lines, Player player) {
    const LineId left = prove(threat.left, lines, player);
    const LineId line = lines.chain(left, prove(threat.right, lines, player), vertex_[threat.key]);
    if (!fulls_[threat.left].carrier.meets(fulls_[threat.right].carrier)) return line;
    return lines.capture(line, captured_[threat.key], stones_ | cell_[threat.key]);
  }

  LineId prove(Id id, Lines<Set>& lines, Player player) {
    Full& full = fulls_[id];
    if (full.line != no_line) return full.line;
    const Vertex from = vertex_[full.x];
    const Vertex to = vertex_[full.y];
    switch (full.kind) {
      case Kind::Adjacent:
        return full.line = lines.path(player, from, to, side_->path(from, to, stones_));
      case Kind::Chain: {
        const LineId left = prove(full.left, lines, player);
        return full.line = lines.chain(left, prove(full.right, lines, player), vertex_[full.via]);
      }
      default: return full.line = prove_choice(full, lines, player);
    }
  }

 private:
  static constexpr std::size_t most_fulls = 16;
  static constexpr std::size_t most_semis = 32;
  static constexpr Id no_pair = ~Id{0};

  enum class Kind : std::uint8_t { Adjacent, Chain, Choice };
  struct Full {
    Set carrier;
    Point x;
    Point y;
    Kind kind;
    Point via = 0;
    Id left = 0;  // for a Choice, the range of its options
    Id right = 0;
    bool replaced = false;
    LineId line = no_line;
  };
  using Semi = Threat;

  struct Pair {
    Point x;
    Point y;
    std::uint8_t fulls;
    std::uint8_t semis;
    bool waiting;
    Set full_core;  // the cells that are in every carrier
    Set semi_core;
    std::array<Set, most_fulls> full;
    std::array<Set, most_semis> semi;
    std::array<Id, most_fulls> full_id;
    std::array<Id, most_semis> semi_id;
  };

  // A full connection as seen from one of its points.
  struct Arm {
    Set cells;  // the carrier, and the far point if that is a cell
    Id id;
    Point far;
  };
  struct Arms {
    std::vector<Arm> to_groups;
    std::vector<Arm> to_cells;
  };

  void set_up(const Groups<Set>& groups) {
    side_ = &groups.side();
    free_ = groups.free();
    stones_ = {};
    vertex_.assign({side_->source(), side_->target()});
    for (const auto& group : groups.all()) stones_ |= group.stones;
    for (const auto& group : groups.all().subspan(2)) vertex_.push_back(captain(group.stones));
    anchors_ = vertex_.size();
    cell_.assign(anchors_, {});
    captured_.assign(anchors_, {});
    point_of_.resize(side_->cells);
    for (const Vertex cell : free_) {
      point_of_[cell] = static_cast<Point>(vertex_.size());
      vertex_.push_back(cell);
      cell_.push_back(Set::of(cell));
      captured_.push_back(CAPS ? groups.captured_by(cell) : Set{});
    }
    pair_at_.assign(points() * points(), no_pair);
    if (arms_.size() < points()) arms_.resize(points());
    for (Arms& arms : arms_) {
      arms.to_groups.clear();
      arms.to_cells.clear();
    }
    pair_count_ = 0;
    fulls_.clear();
    semis_.clear();
    options_.clear();
    waiting_.clear();
    threats_.clear();
    threat_core_ = free_;
    connection_.reset();
    done_ = false;
  }

  // The stone that stands for its group in every line: one that the group can hardly do without.
  Vertex captain(const Set& stones) const {
    Vertex best = stones.first();
    for (const Vertex stone : stones) {
      if ((side_->beside[stone] & free_).size() > (side_->beside[best] & free_).size())
        best = stone;
    }
    return best;
  }

  void add_neighbours(const Groups<Set>& groups) {
    for (Point group = 0; group < anchors_; ++group) {
      for (const Vertex cell : groups.all()[group].liberties) {
        add_full({{}, group, point_of_[cell], Kind::Adjacent});
      }
    }
    Set earlier;
    for (const Vertex cell : free_) {
      for (const Vertex other : side_->beside[cell] & earlier) {
        add_full({{}, point_of_[other], point_of_[cell], Kind::Adjacent});
      }
      earlier.add(cell);
    }
  }

  Pair& pair_of(Point x, Point y) {
    Id& at = pair_at_[x * points() + y];
    if (at != no_pair) return pairs_[at];
    at = pair_at_[y * points() + x] = static_cast<Id>(pair_count_);
    if (pair_count_ == pairs_.size()) pairs_.emplace_back();
    Pair& pair = pairs_[pair_count_++];
    pair.x = x;
    pair.y = y;
    pair.fulls = pair.semis = 0;
    pair.waiting = false;
    pair.full_core = pair.semi_core = free_;
    return pair;
  }

  // The AND rule, between a new full connection and all that came before it.
  void extend(Id id) {
    const Full full = fulls_[id];
    if (full.replaced) return;
    extend_at(full.x, {full.carrier | cell_[full.y], id, full.y});
    extend_at(full.y, {full.carrier | cell_[full.x], id, full.x});
  }

  void extend_at(Point via, const Arm arm) {
    if (via < 2) return;
    Arms& arms = arms_[via];
    const bool from_group = arm.far < anchors_;
    if (via < anchors_) {
      chain_through_group(via, arm, arms.to_groups);
      chain_through_group(via, arm, arms.to_cells);
    } else {
      chain_through_cell(via, arm, arms.to_groups);
      if (from_group || ALLP) {
        chain_through_cell(via, arm, arms.to_cells);
      } else if (arm.cells == cell_[arm.far]) {
        for (const Arm& other : arms.to_cells) {
          if (other.cells != cell_[other.far]) continue;
          add_semi(arm.far, other.far, {cell_[via], arm.id, other.id, via});
        }
      }
    }
    (from_group ? arms.to_groups : arms.to_cells).push_back(arm);
  }

  void chain_through_group(Point via, const Arm& arm, const std::vector<Arm>& others) {
    for (const Arm& other : others) {
      if (arm.cells.meets(other.cells) || other.far == arm.far) continue;
      const Set carrier = (arm.cells | other.cells) - cell_[arm.far] - cell_[other.far];
      if (arm.far >= anchors_ && other.far >= anchors_ && carrier.size() > CCG) continue;
      add_full({carrier, arm.far, other.far, Kind::Chain, via, arm.id, other.id});
    }
  }

  // The carriers may overlap in the cells that the key captures.
  void chain_through_cell(Point key, const Arm& arm, const std::vector<Arm>& others) {
    const Set& captured = captured_[key];
    const Set exclusive = captured.meets(cell_[arm.far]) ? arm.cells : arm.cells - captured;
    const Set base = (arm.cells - cell_[arm.far]) | cell_[key];
    for (const Arm& other : others) {
      if (exclusive.meets(other.cells) || other.far == arm.far) continue;
      Set carrier = base | (other.cells - cell_[other.far]);
      if (arm.cells.meets(other.cells)) {
        if (captured.meets(cell_[other.far])) continue;
        carrier |= captured;
      }
      add_semi(arm.far, other.far, {carrier, arm.id, other.id, key});
    }
  }

  // A connection is kept only if it improves on one, or avoids a cell that all the others need.
  void add_full(const Full& full) {
    if (full.x + full.y == 1) {
      if (!connection_ || full.carrier.size() < fulls_[*connection_].carrier.size()) {
        connection_ = static_cast<Id>(fulls_.size());
        fulls_.push_back(full);
      }
      done_ = true;
      return;
    }
    Pair& pair = pair_of(full.x, full.y);
    for (std::size_t i = 0; i < pair.fulls; ++i) {
      if (pair.full[i].within(full.carrier)) return;
    }
    std::uint8_t kept = 0;
    for (std::size_t i = 0; i < pair.fulls; ++i) {
      if (full.carrier.within(pair.full[i])) {
        fulls_[pair.full_id[i]].replaced = true;
      } else {
        pair.full[kept] = pair.full[i];
        pair.full_id[kept++] = pair.full_id[i];
      }
    }
    if (kept == MF) return;
    if (LIM && kept > 0 && kept == pair.fulls && pair.full_core.within(full.carrier)) return;
    pair.full[kept] = full.carrier;
    pair.full_id[kept] = static_cast<Id>(fulls_.size());
    pair.fulls = ++kept;
    pair.full_core &= full.carrier;
    fulls_.push_back(full);
  }

  void add_threat(const Threat& threat) {
    const auto better = [&](const Threat& old) { return old.carrier.within(threat.carrier); };
    if (std::ranges::any_of(threats_, better)) return;
    std::erase_if(threats_, [&](const Threat& old) { return threat.carrier.within(old.carrier); });
    threats_.push_back(threat);
    threat_core_ &= threat.carrier;
    if (until_ == Until::Threat || threat_core_.empty()) done_ = true;
  }

  void add_semi(Point x, Point y, const Semi& semi) {
    if (x + y == 1) return add_threat(semi);
    Pair& pair = pair_of(x, y);
    for (std::size_t i = 0; i < pair.fulls; ++i) {
      if (pair.full[i].within(semi.carrier)) return;
    }
    for (std::size_t i = 0; i < pair.semis; ++i) {
      if (pair.semi[i].within(semi.carrier)) return;
    }
    std::uint8_t kept = 0;
    for (std::size_t i = 0; i < pair.semis; ++i) {
      if (semi.carrier.within(pair.semi[i])) continue;
      pair.semi[kept] = pair.semi[i];
      pair.semi_id[kept++] = pair.semi_id[i];
    }
    if (kept == most_semis ||
        (kept >= MS && kept == pair.semis && pair.semi_core.within(semi.carrier)))
      return;
    pair.semi[kept] = semi.carrier;
    pair.semi_id[kept] = static_cast<Id>(semis_.size());
    pair.semis = ++kept;
    pair.semi_core &= semi.carrier;
    semis_.push_back(semi);
    if (!pair.waiting && pair.semi_core.within(captured_near(x, y) | captured_near(y, x))) {
      pair.waiting = true;
      waiting_.push_back(pair_at_[x * points() + y]);
    }
  }

  // What a connection between the two points may take for granted, thanks to the first.
  Set captured_near(Point x, Point y) const {
    return captured_[x].meets(cell_[y]) ? Set{} : captured_[x];
  }

  // The OR rule. It looks for a first connection, then for one around each cell that all need.
  void combine(Pair& pair) {
    pair.waiting = false;
    if (pair.fulls == 0) choose(pair, {});
    for (const Vertex cell : pair.full_core) {
      if (pair.full_core.has(cell)) choose(pair, Set::of(cell));
    }
  }

  void choose(const Pair& pair, const Set& avoided) {
    const Set near_x =
        captured_near(pair.x, pair.y).meets(avoided) ? Set{} : captured_near(pair.x, pair.y);
    const Set near_y =
        captured_near(pair.y, pair.x).meets(avoided) ? Set{} : captured_near(pair.y, pair.x);
    const Set open = free_ - near_x - near_y;
    std::array<std::uint8_t, most_semis> usable;  // NOLINT(*-member-init)
    std::size_t count = 0;
    Set core = open;
    for (std::uint8_t i = 0; i < pair.semis; ++i) {
      if (pair.semi[i].meets(avoided)) continue;
      usable[count++] = i;
      core &= pair.semi[i];
    }
    if (count == 0 || !core.empty()) return;
    Full full{{}, pair.x, pair.y, Kind::Choice, 0, static_cast<Id>(options_.size())};
    core = free_;
    do {
      std::size_t best = usable[0];
      int least = std::numeric_limits<int>::max();
      for (const std::size_t i : std::span(usable).first(count)) {
        if ((core & open).within(pair.semi[i])) continue;
        const int cost = (pair.semi[i] - full.carrier).size() + (core & pair.semi[i]).size();
        if (cost < least) std::tie(best, least) = std::pair(i, cost);
      }
      options_.push_back(pair.semi_id[best]);
      full.carrier |= pair.semi[best];
      core &= pair.semi[best];
    } while (core.meets(open));
    if (core.meets(near_x)) full.carrier |= near_x;
    if ((core - near_x).meets(near_y)) full.carrier |= near_y;
    full.via =
        static_cast<Point>((core.meets(near_x) ? 1 : 0) | ((core - near_x).meets(near_y) ? 2 : 0));
    full.right = static_cast<Id>(options_.size());
    add_full(full);
  }

  LineId prove_choice(const Full& full, Lines<Set>& lines, Player player) {
    std::vector<LineId> options;
    for (Id i = full.left; i < full.right; ++i) {
      options.push_back(prove(semis_[options_[i]], lines, player));
    }
    const Set near_x = (full.via & 1U) != 0 ? captured_[full.x] : Set{};
    const Set near_y = (full.via & 2U) != 0 ? captured_[full.y] : Set{};
    LineId line = lines.branch(options, stones_ | near_x | near_y, {});
    if (!near_x.empty()) line = lines.capture(line, near_x, stones_);
    if (!near_y.empty()) line = lines.capture(line, near_y, stones_);
    return line;
  }

  const Side<Set>* side_ = nullptr;
  Set free_;
  Set stones_;
  Until until_ = Until::Connection;
  bool done_ = false;

  std::size_t anchors_ = 0;  // the number of groups
  std::vector<Vertex> vertex_;
  std::vector<Point> point_of_;
  std::vector<Set> cell_;  // empty for a group
  std::vector<Set> captured_;
  std::vector<Arms> arms_;

  std::vector<Id> pair_at_;
  std::vector<Pair> pairs_;
  std::size_t pair_count_ = 0;
  std::vector<Id> waiting_;
  std::vector<Full> fulls_;
  std::vector<Semi> semis_;
  std::vector<Id> options_;

  std::vector<Threat> threats_;
  Set threat_core_;
  std::optional<Id> connection_;
};

}  // namespace winproof::connection

// H-search (Anshelevich, 2002): virtual connections, built up from adjacent cells by AND and OR.
// A full connection holds with the opponent to move; a semi-connection needs one move, its key.
// Two free cells are connected only if they touch or form a bridge: connecting all pairs saves
// about 40% of the nodes, at four times the cost of each. Groups and ends get the whole treatment.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "search/connection/connections.hpp"
#include "search/connection/set_list.hpp"

namespace winproof::connection {

template <typename Set>
class HSearch {
 public:
  using Full = typename Connections<Set>::Full;
  using Semi = typename Connections<Set>::Semi;
  using Kind = typename Connections<Set>::Kind;
  enum class Until : std::uint8_t { Threat, Connection };

  // What is known between a group and another point.
  struct Pair {
    Point group;
    Point other;
    bool waiting;
    Places fulls;
    Places semis;
    Set full_core;  // the cells that are in every full connection,
    Set semi_core;  // in every semi-connection,
    Set new_core;   // and in every one since the last OR
    Set shortest;   // of the full connections
  };

  // The ends must not be joined yet.
  void run(const Groups<Set>& groups, Until until) {
    until_ = until;
    set_up(groups);
    link_cells(groups);
    auto next_full = static_cast<ConnectionId>(found_.fulls.size());
    link_groups(groups);
    for (std::size_t next_pair = 0; !done_;) {
      if (next_full < found_.fulls.size()) {
        extend(next_full++);
      } else if (next_pair < waiting_.size()) {
        combine(waiting_[next_pair++]);
      } else {
        break;
      }
    }
  }

  Connections<Set>& found() { return found_; }
  const Connections<Set>& found() const { return found_; }
  // The semi-connections between the two ends.
  const std::vector<Semi>& threats() const { return threats_; }
  // A full connection between the ends that passes through a group, or none.
  std::optional<ConnectionId> connection() const { return connection_; }
  // `group` must be the lesser point.
  const Pair& pair(std::size_t group, std::size_t other) const { return pairs_[at(group, other)]; }

 private:
  static constexpr std::size_t most_fulls = 8;
  static constexpr int enough_semis = 16;  // past which they must shrink the core
  static constexpr std::size_t most_semis = 24;

  // A pair's connections lie apart from it, since most tests do without them.
  template <std::size_t Size>
  struct alignas(64) Carriers : SetList<Set, Size> {
    std::array<ConnectionId, Size> id;
  };

  // A full connection as seen from one of its points.
  struct Arm {
    Set cells;  // the carrier, and the far point if that is a cell
    ConnectionId id;
    Point far;
  };
  struct Arms {
    std::vector<Arm> to_groups;
    std::vector<Arm> to_cells;
  };

  struct Candidate {
    Semi semi;
    std::size_t pair;
  };

  std::size_t at(std::size_t group, std::size_t other) const { return group * points_ + other; }
  const Set& cell(Point point) const { return found_.cell[point]; }

  void set_up(const Groups<Set>& groups) {
    found_.reset(groups);
    free_ = groups.free();
    points_ = found_.vertex.size();
    const std::size_t count = found_.groups * points_;
    if (pairs_.size() < count) {
      pairs_.resize(count);
      fulls_.resize(count);
      semis_.resize(count);
    }
    for (std::size_t group = 0; group < found_.groups; ++group) {
      for (std::size_t other = group + 1; other < points_; ++other) {
        pairs_[at(group, other)] = {static_cast<Point>(group),
                                    static_cast<Point>(other),
                                    false,
                                    0,
                                    0,
                                    groups.side().all,
                                    free_,
                                    free_,
                                    {}};
      }
    }
    if (arms_.size() < points_) arms_.resize(points_);
    for (Arms& arms : arms_) {
      arms.to_groups.clear();
      arms.to_cells.clear();
    }
    waiting_.clear();
    threats_.clear();
    threat_core_ = free_;
    connection_.reset();
    done_ = false;
  }

  void link_cells(const Groups<Set>& groups) {
    touching_.resize(groups.side().cells);
    for (const Vertex x : free_) touching_[x] = groups.side().beside[x] & free_;
    for (const auto& group : groups.all().subspan(2)) {
      for (const Vertex x : group.liberties) touching_[x] |= group.liberties - Set::of(x);
    }
    Set earlier;
    for (const Vertex x : free_) {
      Set once;
      Set twice;
      for (const Vertex y : touching_[x]) {
        twice |= once & touching_[y];
        once |= touching_[y];
      }
      for (const Vertex y : touching_[x] & earlier) link_cells(x, y, {}, Kind::Adjacent);
      for (const Vertex y : (twice & earlier) - touching_[x]) add_bridges(x, y);
      earlier.add(x);
    }
  }

  void add_bridges(Vertex x, Vertex y) {
    Set between = touching_[x] & touching_[y];
    const Set first = Set::of(between.first());
    between -= first;
    const Set second = Set::of(between.first());
    between -= second;
    link_cells(x, y, first | second, Kind::Bridge);
    if (between.empty()) return;
    const Set third = Set::of(between.first());
    between -= third;
    if (!between.empty()) return link_cells(x, y, third | Set::of(between.first()), Kind::Bridge);
    link_cells(x, y, first | third, Kind::Bridge);
    link_cells(x, y, second | third, Kind::Bridge);
  }

  void link_cells(Vertex from, Vertex to, const Set& carrier, Kind kind) {
    const Point x = found_.point_of[from];
    const Point y = found_.point_of[to];
    const auto id = static_cast<ConnectionId>(found_.fulls.size());
    found_.fulls.push_back({carrier, y, x, kind});
    arms_[x].to_cells.push_back({carrier | cell(y), id, y});
    arms_[y].to_cells.push_back({carrier | cell(x), id, x});
  }

  void link_groups(const Groups<Set>& groups) {
    for (std::size_t group = 0; group < found_.groups; ++group) {
      for (const Vertex liberty : groups.all()[group].liberties) {
        add_full({{}, static_cast<Point>(group), found_.point_of[liberty], Kind::Adjacent});
      }
    }
  }

  // The AND rule, between a new full connection and all that came before it. Never through an end.
  void extend(ConnectionId id) {
    const Full full = found_.fulls[id];
    if (full.replaced) return;
    const Arm to_group{full.carrier, id, full.x};
    const Arm to_other{full.carrier | cell(full.y), id, full.y};
    if (full.y >= found_.groups) {
      chain_through_cell(full.y, to_group);
    } else {
      chain_through_group(full.y, to_group);
    }
    if (full.x >= 2) chain_through_group(full.x, to_other);
  }

  void chain_through_group(Point via, const Arm& arm) {
    Arms& arms = arms_[via];
    const auto chain = [&](const Arm& other) {
      if (arm.cells.meets(other.cells) || other.far == arm.far) return;
      const auto [x, y] = std::minmax(arm.far, other.far);
      add_full({(arm.cells | other.cells) - cell(y), x, y, Kind::Chain, via, arm.id, other.id});
    };
    std::ranges::for_each(arms.to_groups, chain);
    if (arm.far < found_.groups) std::ranges::for_each(arms.to_cells, chain);
    (arm.far < found_.groups ? arms.to_groups : arms.to_cells).push_back(arm);
  }

  // The carriers may overlap in the cells that the key captures. Most chains fail, in no pattern
  // that a processor can predict, so they are sifted without a branch.
  void chain_through_cell(Point key, const Arm& arm) {
    Arms& arms = arms_[key];
    const Set captured = found_.captured[key];
    const Set exclusive = arm.cells - captured;
    const Set base = arm.cells | cell(key);
    const std::size_t most = arms.to_groups.size() + arms.to_cells.size();
    if (candidates_.size() < most) candidates_.resize(2 * most);
    Candidate* last = candidates_.data();
    const auto chain = [&, id = arm.id, own = arm.cells](const Arm& other, const Set& far,
                                                         std::size_t pair, bool differs) {
      const Set borrowed = own.meets(other.cells) ? captured : Set{};
      const Set carrier = (base | other.cells | borrowed) - far;
      *last = {{carrier, id, other.id, key}, pair};
      // One that needs every cell that all full connections need cannot lead to a better one.
      const bool useful = !pairs_[pair].full_core.within(carrier);
      last += differs & useful & ((exclusive & other.cells) | (borrowed & far)).empty();
    };
    for (const Arm& other : arms.to_groups) {
      chain(other, {}, at(std::min(arm.far, other.far), std::max(arm.far, other.far)),
            other.far != arm.far);
    }
    for (const Arm& other : arms.to_cells)
      chain(other, cell(other.far), at(arm.far, other.far), true);
    for (const auto& [semi, pair] : std::span(candidates_.data(), last)) {
      pair == at(0, 1) ? add_threat(semi) : add_semi(pair, semi);
    }
    arms.to_groups.push_back(arm);
  }

  // A connection is kept only if it improves on one, or avoids a cell that all the others need.
  void add_full(const Full& full) {
    const auto id = static_cast<ConnectionId>(found_.fulls.size());
    if (full.y == 1) return add_connection(full, id);
    Pair& pair = pairs_[at(full.x, full.y)];
    auto& list = fulls_[at(full.x, full.y)];
    if (pair.fulls != 0) {
      const Places worse =
          list.holding(full.carrier, pair.fulls) & ~list.within(full.carrier, pair.fulls);
      if (worse == 0 && pair.full_core.within(full.carrier)) return;
      for (Places left = worse; left != 0; left &= left - 1) {
        found_.fulls[list.id[first_place(left)]].replaced = true;
      }
      pair.fulls &= ~worse;
    }
    const std::size_t place = first_place(~pair.fulls);
    if (place == most_fulls) return;
    if (pair.fulls == 0 || full.carrier.size() < pair.shortest.size()) pair.shortest = full.carrier;
    list[place] = full.carrier;
    list.id[place] = id;
    pair.fulls |= Places{1} << place;
    pair.full_core &= full.carrier;
    found_.fulls.push_back(full);
  }

  void add_connection(const Full& full, ConnectionId id) {
    done_ = true;
    if (connection_ && found_.fulls[*connection_].carrier.size() <= full.carrier.size()) return;
    connection_ = id;
    found_.fulls.push_back(full);
  }

  void add_threat(const Semi& threat) {
    const auto better = [&](const Semi& old) { return old.carrier.within(threat.carrier); };
    if (std::ranges::any_of(threats_, better)) return;
    std::erase_if(threats_, [&](const Semi& old) { return threat.carrier.within(old.carrier); });
    threats_.push_back(threat);
    threat_core_ &= threat.carrier;
    if (until_ == Until::Threat || threat_core_.empty()) done_ = true;
  }

  void add_semi(std::size_t index, const Semi& semi) {
    Pair& pair = pairs_[index];
    auto& list = semis_[index];
    if (list.within(semi.carrier, pair.semis) != 0) return;
    const Places kept = pair.semis & ~list.holding(semi.carrier, pair.semis);
    const bool crowded = std::popcount(kept) >= enough_semis && kept == pair.semis &&
                         pair.semi_core.within(semi.carrier);
    const std::size_t place = first_place(~kept);
    if (crowded || place == most_semis) return;
    list[place] = semi.carrier;
    list.id[place] = static_cast<ConnectionId>(found_.semis.size());
    pair.semis = kept | Places{1} << place;
    pair.semi_core &= semi.carrier;
    pair.new_core &= semi.carrier;
    found_.semis.push_back(semi);
    if (!pair.waiting && pair.semi_core.within(found_.captured[pair.other])) {
      pair.waiting = true;
      waiting_.push_back(index);
    }
  }

  // The OR rule. It looks for a first connection, then for one around each cell that all need.
  void combine(std::size_t index) {
    Pair& pair = pairs_[index];
    pair.waiting = false;
    if (pair.fulls == 0) choose(index, {});
    for (const Vertex needed : pair.full_core - std::exchange(pair.new_core, free_)) {
      if (pair.full_core.has(needed)) choose(index, Set::of(needed));
    }
  }

  // The options may all need the cells that the far point captures.
  void choose(std::size_t index, const Set& avoided) {
    const Pair& pair = pairs_[index];
    const auto& list = semis_[index];
    const Set& captured = found_.captured[pair.other];
    const Set open = captured.meets(avoided) ? free_ : free_ - captured;
    const Places usable = list.avoiding(avoided, pair.semis);
    if (list.core(usable).meets(open) || usable == 0) return;
    Full full{{}, pair.group, pair.other, Kind::Choice};
    full.left = static_cast<ConnectionId>(found_.options.size());
    Set core = free_;
    while (full.carrier.empty() || core.meets(open)) {
      const std::size_t best = cheapest(list, usable, full.carrier, core & open);
      found_.options.push_back(list.id[best]);
      full.carrier |= list[best];
      core &= list[best];
    }
    full.right = static_cast<ConnectionId>(found_.options.size());
    if (!core.empty()) {
      full.kind = Kind::CapturingChoice;
      full.carrier |= captured;
    }
    add_full(full);
  }

  // The option that does most to empty `core`, for the least growth of `carrier`.
  static std::size_t cheapest(const Carriers<most_semis>& list, Places usable, const Set& carrier,
                              const Set& core) {
    const Places helpful = usable & ~list.holding(core, usable);
    return list.fewest_of(~carrier, core, helpful != 0 ? helpful : usable);
  }

  Connections<Set> found_;
  Set free_;
  std::size_t points_ = 0;
  Until until_ = Until::Connection;
  bool done_ = false;

  std::vector<Set> touching_;  // by cell: directly, or through a group other than an end
  std::vector<Arms> arms_;     // by point: the connections that have been extended
  std::vector<Pair> pairs_;
  std::vector<Carriers<most_fulls>> fulls_;  // by pair, like the next
  std::vector<Carriers<most_semis>> semis_;
  std::vector<std::size_t> waiting_;
  std::vector<Candidate> candidates_;

  std::vector<Semi> threats_;
  Set threat_core_;
  std::optional<ConnectionId> connection_;
};

}  // namespace winproof::connection

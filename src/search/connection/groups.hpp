// One player's view of a position: groups of stones, and the cells that they make useless. A cell
// is dead if its neighbours are joined without it (Björnsson, Hayward, Johanson and van Rijswijck,
// 2007). The tests here imply the kernel's test for a dead cell, so whatever they prune can be
// proved.
#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "search/connection/board.hpp"

namespace winproof::connection {

// An array on the stack whose entries start out unset, since clearing it would cost more than its
// use.
template <typename T, std::size_t Size>
union UnsetArray {
  explicit UnsetArray(std::size_t /*size*/) {}  // NOLINT(*-member-init)
  T& operator[](std::size_t i) { return items[i]; }
  const T& operator[](std::size_t i) const { return items[i]; }
  const T* data() const { return items.data(); }
  std::array<T, Size> items;
};
template <typename T, std::size_t Size>
using Room = std::conditional_t<(Size < 256), UnsetArray<T, Size>, std::vector<T>>;

template <typename Set>
class Groups {
 public:
  struct Group {
    Set stones;
    Set liberties;
  };

  // Groups 0 and 1 are the two ends, with the stones that touch them.
  Groups(const Side<Set>& side, const Set& stones, const Set& free)
      : side_(side),
        free_(free),
        groups_(side.cells + 2),
        joined_(side.cells),
        partners_(side.cells) {
    for (const Vertex cell : free) joined_[cell] = side.beside[cell] | Set::of(cell);
    Set rest = stones;
    add_group(side.beside[side.source()], {}, rest);
    connected_ = side.ends_touch || groups_[0].stones.meets(side.beside[side.target()]);
    add_group(side.beside[side.target()], {}, rest);
    while (!rest.empty()) add_group(side.beside[rest.first()], Set::of(rest.first()), rest);
  }

  const Side<Set>& side() const { return side_; }
  const Set& free() const { return free_; }
  // If so, nothing else here means anything.
  bool connected() const { return connected_; }
  std::span<const Group> all() const { return {groups_.data(), count_}; }

  // The cells that a stone on `cell` would touch, alone or through its group; and `cell` itself.
  Set joined(Vertex cell) const { return joined_[cell] & free_; }

  // No path needs the cell: its neighbours are joined without it.
  bool dead(Vertex cell) const {
    const Set around = side_.beside[cell] & free_;
    const Group* touched = nullptr;
    for (const Group& group : all()) {
      if (!group.liberties.has(cell)) continue;
      if (touched != nullptr) return false;
      touched = &group;
    }
    return around.within(touched != nullptr ? touched->liberties : joined_to_all(around));
  }

  // The cells where a stone would leave `cell` dead, if only the free cells in `zone` count.
  Set killers(Vertex cell, const Set& zone) const {
    Set found = joined_to_all(side_.beside[cell] & zone) - Set::of(cell);
    if (found.empty()) return found;
    for (const Group& group : all()) {
      if (group.liberties.has(cell)) found &= group.liberties;
    }
    return found;
  }
  Set killers(Vertex cell) const { return killers(cell, free_); }

  // Two cells that would kill each other after a stone on `move`, or none.
  Set captured_by(Vertex move) const {
    const Set reach = joined(move);
    Set candidates;
    for (const Vertex cell : (side_.beside[move] & free_)) {
      Set partners = joined_to_all((side_.beside[cell] & free_) - reach) & reach;
      partners -= Set::of(cell) | Set::of(move);
      if (partners.empty()) continue;
      for (const Group& group : all()) {
        if (group.liberties.has(cell) && !group.liberties.has(move)) partners &= group.liberties;
      }
      for (const Vertex other : partners& candidates) {
        if (partners_[other].has(cell)) return Set::of(cell) | Set::of(other);
      }
      partners_[cell] = partners;
      candidates.add(cell);
    }
    return {};
  }

 private:
  void add_group(Set around, Set members, Set& rest) {
    rest -= members;
    for (Set open = around & rest; !open.empty(); open = around & rest) {
      members |= open;
      rest -= open;
      for (const Vertex stone : open) around |= side_.beside[stone];
    }
    around &= free_;
    for (const Vertex cell : around) joined_[cell] |= around;
    groups_[count_++] = {members, around};
  }

  Set joined_to_all(const Set& cells) const {
    Set found = free_;
    for (const Vertex cell : cells) found &= joined_[cell];
    return found;
  }

  const Side<Set>& side_;
  Set free_;
  bool connected_ = false;
  std::size_t count_ = 0;
  Room<Group, Set::capacity + 2> groups_;
  Room<Set, Set::capacity> joined_;
  mutable Room<Set, Set::capacity> partners_;
};

}  // namespace winproof::connection

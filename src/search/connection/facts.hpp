// The links between the two ends that the search has proved for one player. A link names no
// position, so it settles every position that it fits: far more than a transposition would.
// The index is bit-sliced, so that one machine word tests a cell against 64 links.
#pragma once

#include <vector>

#include "search/connection/lines.hpp"

namespace winproof::connection {

template <typename Set>
class Facts {
 public:
  struct Fact {
    Set owned;
    Set zone;
    LineId line;
    std::uint32_t work;        // the nodes that it took to prove
    const Symmetry* symmetry;  // if not null, the fact is the image of the line under this
  };

  explicit Facts(const Side<Set>& side) : cells_(side.cells), all_(side.all) {}

  std::size_t size() const { return facts_.size(); }
  const std::vector<Fact>& all() const { return facts_; }
  std::size_t bytes() const {
    return facts_.capacity() * sizeof(Fact) + slices_.size() * 2 * cells_ * sizeof(Slice);
  }
  void clear() {
    facts_ = {};
    slices_.clear();
  }

  void add(const Fact& fact) {
    const std::size_t bit = size() % Slice::capacity;
    if (bit == 0) slices_.emplace_back(2 * cells_);
    std::vector<Slice>& block = slices_.back();
    for (const Vertex cell : fact.zone) block[cell].add(static_cast<Vertex>(bit));
    for (const Vertex cell : fact.owned) block[cells_ + cell].add(static_cast<Vertex>(bit));
    facts_.push_back(fact);
  }

  // Visits the facts from number `first` on that hold after at most one more stone.
  template <typename Visit>
  void match(const Set& stones, const Set& free, std::size_t first, Visit visit) const {
    const Set lost = all_ - stones - free;
    if (size() - first <= 32) {
      for (const Fact& fact : std::span(facts_).subspan(first)) {
        if (!fact.zone.meets(lost) && (fact.owned - stones).size() <= 1) visit(fact);
      }
      return;
    }
    for (std::size_t block = first / Slice::capacity; block < slices_.size(); ++block) {
      const Slice* slices = slices_[block].data();
      Slice spoilt;
      for (const Vertex cell : lost) spoilt |= slices[cell];
      if ((everything - spoilt).empty()) continue;
      Slice one_missing;
      for (const Vertex cell : free) {
        spoilt |= one_missing & slices[cells_ + cell];
        one_missing |= slices[cells_ + cell];
      }
      for (const Vertex bit : everything - spoilt) {
        const std::size_t number = block * Slice::capacity + bit;
        if (number >= size()) break;
        if (number >= first) visit(facts_[number]);
      }
    }
  }

 private:
  using Slice = CellSet<4>;
  static constexpr Slice everything{{~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}}};

  std::size_t cells_;
  Set all_;
  std::vector<Fact> facts_;
  // For each block of facts: for each cell those with it in their zone, then those that own it.
  std::vector<std::vector<Slice>> slices_;
};

}  // namespace winproof::connection

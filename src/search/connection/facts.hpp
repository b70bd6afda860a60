// The links between the two ends that the search has proved for one player. A link names no
// position, so it settles every position that it fits: far more than a transposition would. This is
// the idea of proof-set transpositions (Henderson, 2010) and of relevance zones.
// The index is bit-sliced, so that one instruction tests a cell against 256 links.
#pragma once

#include <memory>
#include <vector>

#include "search/connection/lines.hpp"

namespace winproof::connection {

template <typename Set>
class Facts {
  using Slice = CellSet<4>;
  struct Block;

 public:
  static constexpr std::size_t block_size = Slice::capacity;

  struct Fact {
    Set owned;
    Set zone;
    LineId line = no_line;
    std::uint32_t work = 0;              // the nodes that it took to prove
    const Symmetry* symmetry = nullptr;  // if set, the fact is the image of the line under this
  };

  // The facts at one moment. One thread may read them while another adds more.
  class Snapshot {
   public:
    std::size_t size() const { return size_; }

    // Visits the facts from number `first` on that hold after at most one more stone.
    template <typename Visit>
    void match(const Set& stones, const Set& free, std::size_t first, Visit visit) const {
      const Set lost = all_ - stones - free;
      std::size_t end = size_;
      for (const Block* block = newest_; end > first; block = block->previous) {
        const std::size_t start = (end - 1) / block_size * block_size;
        if (start >= first && end - start == block_size) {
          for (const Vertex i : block->matching(lost, free)) visit(block->facts[i]);
        } else {
          for (std::size_t i = std::max(start, first); i < end; ++i) {
            const Fact& fact = block->facts[i - start];
            if (!fact.zone.meets(lost) && (fact.owned & free).size() <= 1) visit(fact);
          }
        }
        end = start;
      }
    }

   private:
    friend class Facts;
    Set all_;
    const Block* newest_ = nullptr;
    std::size_t size_ = 0;
  };

  explicit Facts(const Side<Set>& side) : cells_(side.cells) { now_.all_ = side.all; }

  const Snapshot& now() const { return now_; }
  std::size_t size() const { return now_.size(); }
  const Fact& operator[](std::size_t i) const {
    return blocks_[i / block_size]->facts[i % block_size];
  }
  std::size_t bytes() const {
    return blocks_.size() * (sizeof(Block) + 2 * cells_ * sizeof(Slice));
  }

  void clear() {
    blocks_.clear();
    now_.newest_ = nullptr;
    now_.size_ = 0;
  }

  void add(const Fact& fact) {
    const auto bit = static_cast<Vertex>(now_.size_++ % block_size);
    if (bit == 0)
      now_.newest_ = blocks_.emplace_back(std::make_unique<Block>(now_.newest_, cells_)).get();
    Block& block = *blocks_.back();
    for (const Vertex cell : fact.zone) block.using_cell[cell].add(bit);
    for (const Vertex cell : fact.owned) block.owning_cell[cell].add(bit);
    block.facts[bit] = fact;
  }

 private:
  struct Block {
    Block(const Block* before, std::size_t cells)
        : previous(before), using_cell(cells), owning_cell(cells) {}

    Slice matching(const Set& lost, const Set& free) const {
      Slice left{{~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}}};
      for (const Vertex cell : lost) left -= using_cell[cell];
      if (left.empty()) return left;
      Slice one_missing;
      for (const Vertex cell : free) {
        left -= one_missing & owning_cell[cell];
        one_missing |= owning_cell[cell];
      }
      return left;
    }

    const Block* previous;
    std::vector<Slice> using_cell;
    std::vector<Slice> owning_cell;
    std::array<Fact, block_size> facts;
  };

  std::size_t cells_;
  std::vector<std::unique_ptr<Block>> blocks_;
  Snapshot now_;
};

}  // namespace winproof::connection

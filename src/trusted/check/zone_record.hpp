// The record of a zone strategy. docs/specification.md gives its bytes.
#pragma once

#include <span>
#include <vector>

#include "trusted/check/decoder.hpp"
#include "trusted/kernel/zones/zone.hpp"

namespace winproof {

// Like a vector of lines, but packed: a strategy may have tens of millions.
class ZoneLineList {
 public:
  std::size_t size() const { return starts_.size(); }
  ZoneLine operator[](std::size_t index) const;
  // The same, reusing the storage of `line`.
  void read(std::size_t index, ZoneLine& line) const;
  // Returns the number of the line.
  std::uint32_t push_back(const ZoneLine& line);

 private:
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> numbers_;
};

// Plain data: holding one proves nothing.
struct ZoneProof {
  ZoneGoal goal;
  ZoneLineList lines;
  std::vector<ZoneRoot> roots;
};

// Checks the body of a Record::Zones as it streams by, and copies it to `keep` unless that is null.
Theorem read_zones(Decoder& in, const Game& game, std::span<const Theorem> earlier,
                   const Budget& budget, ZoneProof* keep = nullptr);

}  // namespace winproof

// Writes the record that read_zones() reads.
#pragma once

#include <functional>

#include "emit/certificate_writer.hpp"
#include "trusted/check/zone_record.hpp"

namespace winproof {

// Lines that are made one at a time, as a proof may be too large to hold.
struct ZoneStream {
  std::uint32_t first = 0;  // the number of the first, which is 0 in a certificate
  std::size_t count = 0;
  std::function<void(std::size_t, ZoneLine&)> read;  // counts from 0
};

ZoneLineList list_of(const ZoneStream& stream);

struct StreamedZones {
  ZoneGoal goal;
  ZoneStream lines;
  std::vector<ZoneRoot> roots;
};

void pack_zone_goal(Packer& out, const ZoneGoal& goal);
// The body of the record.
void pack_zones(Packer& out, const StreamedZones& proof);
void pack_zones(Packer& out, const ZoneProof& proof);

// Adds one theorem. The lemma claiming_game(game, proof.goal) must be in the certificate already.
template <typename Proof = ZoneProof>
void write_zones(CertificateWriter& writer, const Proof& proof) {
  pack_zones(writer.begin_theorem(Record::Zones), proof);
}

// What each line concludes: at(line) gives its ends, owned cells and carrier.
ZoneLinks links_of(const Game& game, const ZoneProof& proof);

}  // namespace winproof

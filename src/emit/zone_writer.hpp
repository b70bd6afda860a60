// Writes the record that read_zones() reads.
#pragma once

#include "emit/certificate_writer.hpp"
#include "trusted/check/zone_record.hpp"

namespace winproof {

void pack_zone_goal(Packer& out, const ZoneGoal& goal);
// The body of the record.
void pack_zones(Packer& out, const ZoneProof& proof);

// Adds one theorem. The lemma claiming_game(game, proof.goal) must be in the certificate already.
inline void write_zones(CertificateWriter& writer, const ZoneProof& proof) {
  pack_zones(writer.begin_theorem(Record::Zones), proof);
}

// What each line concludes: at(line) gives its ends, owned cells and carrier.
ZoneLinks links_of(const Game& game, const ZoneProof& proof);

}  // namespace winproof

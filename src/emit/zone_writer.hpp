// Writes the record that read_zones() reads.
#pragma once

#include "emit/certificate_writer.hpp"
#include "trusted/check/zone_record.hpp"

namespace winproof {

// The body of the record.
void pack_zones(Packer& out, const ZoneProof& proof);

// Adds one theorem. The lemma claiming_game(game, proof.goal) must be in the certificate already.
inline void write_zones(CertificateWriter& writer, const ZoneProof& proof) {
  pack_zones(writer.begin_theorem(Record::Zones), proof);
}

}  // namespace winproof

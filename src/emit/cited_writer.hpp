// Writes the record of a strategy that cites lemmas.
#pragma once

#include "emit/certificate_writer.hpp"
#include "trusted/kernel/lemmas/citing_strategy.hpp"

namespace winproof {

// Everything of the record but its reasons. `lemmas` are theorem numbers.
Packer& begin_cited_strategy(CertificateWriter& writer, std::span<const std::size_t> lemmas,
                             const Goals& roots);

// A reason that cites a lemma with values must be followed by them.
void pack_reason(Packer& out, std::size_t lemma_count, const Reason& reason);

}  // namespace winproof

// Writes the record of a timed strategy.
#pragma once

#include "emit/certificate_writer.hpp"
#include "trusted/kernel/timed/timed_zone.hpp"

namespace winproof {

// Adds one theorem.
void write_timed_strategy(const TimedStrategy& strategy, CertificateWriter& writer);

}  // namespace winproof

// Writes the .strategy format, which `validate --strategy` reads.
#pragma once

#include <string>

#include "trusted/check/certificate.hpp"

namespace winproof {

// The strategy behind a certificate that was checked with keep_evidence. Throws BadInput if it
// holds no strategy for a position, and LimitReached if the file would be too large to read back.
std::string strategy_text(const Checked& checked, const Budget& budget);

// A basic zone strategy with one root, where `*` stands for the replies that miss a zone.
std::string zone_strategy_text(const Ruleset& ruleset, const ZoneProof& proof,
                               const Budget& budget);

}  // namespace winproof

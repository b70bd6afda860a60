// The record of a timed strategy. docs/formats.md gives its bytes.
#pragma once

#include "check/decoder.hpp"
#include "kernel/timed_zone.hpp"
#include "rules/ruleset.hpp"

namespace winproof {

// Reads the body of a Record::TimedZones, and checks it.
Theorem read_timed_zones(Decoder& in, const Ruleset& ruleset);

}  // namespace winproof

// The record of a timed strategy. docs/specification.md gives its bytes.
#pragma once

#include "trusted/check/decoder.hpp"
#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/timed/timed_zone.hpp"

namespace winproof {

// Reads the body of a Record::TimedZones into `strategy`, and checks it.
Theorem read_timed_zones(Decoder& in, const Ruleset& ruleset, TimedStrategy& strategy);

}  // namespace winproof

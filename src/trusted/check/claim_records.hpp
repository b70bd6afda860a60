// Reads the claim that ends a certificate, and has the kernel prove it from the theorems before it.
#pragma once

#include "trusted/check/decoder.hpp"
#include "trusted/check/finding.hpp"
#include "trusted/check/format.hpp"

namespace winproof {

Finding read_claim_record(Record record, Decoder& in, const Game& game,
                          std::span<const Theorem> theorems, const Budget& budget);

}  // namespace winproof

// Checks a certificate: rebuilds its game, replays its records in the kernel, and reads its claim.
#pragma once

#include <istream>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/check/cited_record.hpp"
#include "trusted/check/finding.hpp"
#include "trusted/check/pin.hpp"
#include "trusted/check/tree_record.hpp"
#include "trusted/check/zone_record.hpp"
#include "trusted/kernel/core/calculus.hpp"
#include "trusted/kernel/core/regions.hpp"
#include "trusted/kernel/core/strategy.hpp"
#include "trusted/kernel/timed/timed_zone.hpp"

namespace winproof {

struct LemmaProof {
  Lemma lemma;
  Refutation refutation;
};

// A Regions record adds a lemma for each batch, then this.
struct RegionProof {
  RegionStrategy strategy;
  Position root;
};

// What one theorem was proved from. A theorem that follows from an earlier one alone has none.
using Evidence = std::variant<std::monostate, LemmaProof, StrategyGraph, RegionProof, ZoneProof,
                              TimedStrategy, CitedEvidence, TreeProof>;

struct CheckOptions {
  Pins pins;
  bool keep_evidence = false;  // for programs that show or export a proof
};

struct Checked {
  std::unique_ptr<Ruleset> ruleset;
  std::vector<Theorem> theorems;
  std::vector<Evidence> evidence;  // one for each theorem, if it was kept
  Finding finding;
  PinReport pinned;
  // Whose words to print the finding in. It is the pinned game, if that has names of its own.
  const Ruleset* names = nullptr;
};

// These return only if the certificate is valid and meets the pins. Otherwise they throw Rejected
// or LimitReached; BadInput means that a file could not be read, or that a pin is malformed.
Checked check_certificate(std::istream& in, const Budget& budget, const CheckOptions& options = {});
Checked check_bytes(std::string bytes, const Budget& budget, const CheckOptions& options = {});
Checked check_file(const std::string& path, const Budget& budget, const CheckOptions& options = {});

}  // namespace winproof

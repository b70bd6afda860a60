// A result with what vouches for it. Every solver, prover and judge of claims ends in one.
#pragma once

#include "trusted/check/certificate.hpp"

namespace winproof {

struct CheckedResult {
  Finding finding;
  const Ruleset* names = nullptr;  // whose words to print the finding in
  // Both are absent if the finding is on Z3's word alone.
  std::string certificate = {};
  std::optional<Checked> checked = {};
  double check_seconds = 0;
};

// Runs the checker on a certificate, and requires it to be about `game`, which must outlive the
// result. Throws Rejected otherwise.
CheckedResult check_result(std::string certificate, const Ruleset& game, const Budget& budget,
                           bool keep_evidence = false);

inline CheckedResult unchecked_result(std::vector<Theorem::Statement> claims, const Ruleset& game) {
  return {Finding::unproved(std::move(claims)), &game};
}

}  // namespace winproof

// The claims that `validate` can judge. Each has a file in claims/.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "prove/region_prover.hpp"

namespace winproof {

// Queries that are all unsatisfiable if a claim holds. Their terms live in `game`.
struct ClaimQueries {
  LoadedGame game;
  std::vector<NamedQuery> queries;
};

struct ClaimKind {
  Option claim;        // the option that states it
  OptionList options;  // others that go with it
  // Each loads the game itself, since a claim can decide the game's shape.
  Answer (*run)(const GameRequest& request, const Arguments& arguments, const Budget& budget);
  // For `encode`. Null if SAT cannot state such a claim.
  ClaimQueries (*queries)(const GameRequest& request, const Arguments& arguments,
                          const Budget& budget) = nullptr;
};

// For claims that have many parts.
inline Option junit_option() {
  return {"junit", "FILE", "Write a JUnit XML report, with a test case for each row or move"};
}

// Those of every kind of claim.
OptionList claim_options();
bool has_claim(const Arguments& arguments);
// Throws BadInput unless the arguments state exactly one claim, with only its own options.
const ClaimKind& stated_claim(const Arguments& arguments);

}  // namespace winproof

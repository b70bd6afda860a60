// The claim that a first move, and one cell of each pair, always win.
#pragma once

#include "emit/checked_result.hpp"
#include "prove/region_prover.hpp"
#include "validate/pairing.hpp"

namespace winproof {

struct PairingVerdict {
  Pairing pairing;
  Unused unused = {};
  std::optional<CheckedResult> proof = {};
  // Without a proof: a cell of each pair, and the full board on which those do not win.
  std::vector<Move> losing_cells = {};
  Position board = {};
};

// The file at `path`; or for `gross`, unless a file has that name, Gross's pairing for this board.
InputFile pairing_input(const std::string& path, const Ruleset& ruleset, const Budget& budget);

PairingVerdict judge_pairing(const LoadedGame& game, const InputFile& file, Solver solver,
                             const Budget& budget);

// If the file can be either player's, the queries are for the one that it wins for.
std::vector<NamedQuery> pairing_queries(const LoadedGame& game, const InputFile& file,
                                        const Budget& budget, Unused& unused);

}  // namespace winproof

// Pairing strategies: whenever the opponent claims one cell of a pair, claim the other.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "prove/prover.hpp"
#include "trusted/text/input/source.hpp"
#include "trusted/text/unused.hpp"

namespace winproof {

struct Pairing {
  Player player = Player::First;
  std::optional<Move> first_move;
  Bits owned;                                // the player's stones, with the first move
  std::vector<std::pair<Move, Move>> pairs;  // disjoint, and of free cells
};

// The pairing for each player that the file can mean, the likelier first: with a first move it is
// the mover's. Pairs in which the player has a stone are left out. Throws BadInput.
std::vector<Pairing> read_pairings(const InputFile& input, const Ruleset& ruleset,
                                   const Position& position, Unused& unused);

// The last says that the player wins from `position`.
std::vector<ScriptLemma> pairing_lemmas(const Ruleset& ruleset, const Position& position,
                                        const Pairing& pairing);

// The name of the only lemma that can fail: one cell of each pair wins on a full board.
inline constexpr std::string_view pairing_covers = "one-of-each-pair-wins";

// From a model of that lemma: the cell of each pair that the player gets, in order.
std::vector<Move> losing_choice(const Ruleset& ruleset, const Pairing& pairing, const Model& model);

// Oliver Gross's pairing for Bridg-It of this order, as a file.
std::string gross_pairing(std::size_t order);

}  // namespace winproof

// The record and the claims of impartial games. docs/impartial.md gives their bytes.
#pragma once

#include <functional>

#include "trusted/check/decoder.hpp"
#include "trusted/check/finding.hpp"
#include "trusted/check/nim_oracle.hpp"
#include "trusted/games/heaps/closed_form.hpp"

namespace winproof {

// The number that follows Record::ClaimHeaps.
enum class HeapClaim : std::uint8_t { Values, FormByInduction, FormByTable, Vertices };

inline constexpr Limit listed_heaps_limit{"heaps to list", 1U << 25U};

Theorem read_nim_values(Decoder& in, const Ruleset& ruleset, const Budget& budget);

// The outcome, and perhaps every winning move, with the nim value wherever the theorems give it.
Finding find_impartial_outcome(const ImpartialRuleset& ruleset, std::span<const Theorem> theorems,
                               const Position& position, bool all_moves);

Finding read_heap_claim(Decoder& in, const Ruleset& ruleset, std::span<const Theorem> theorems,
                        const Budget& budget);

// Evaluates the form at all its heaps. Gives those of least total where it is wrong, if any.
std::optional<Heaps> least_disagreement(const ClosedForm& form,
                                        const std::function<HeapVerdict(const Heaps&)>& verdict,
                                        const Budget& budget);

// How many positions the form speaks of, or something past the limit on tables.
std::uint64_t form_positions(const ClosedForm& form);

}  // namespace winproof

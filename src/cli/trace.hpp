// --trace, for the commands that label impartial games.
#pragma once

#include <span>

#include "cli/command.hpp"
#include "solve/trace.hpp"

namespace winproof {

OptionList trace_options();
// What those options ask for. Each round is added to `trace`.
std::optional<Tracing> chosen_trace(const Arguments& arguments, Answer& trace);

// With --trace, the rounds of the labelling from the roots; otherwise an empty answer. With
// --as-printed, the labels that the misprinted algorithm gives go into the certificate.
Answer trace_rounds(std::span<const Position> roots, const Arguments& arguments,
                    const Budget& budget, CertificateWriter& writer);

// Runs `check`, and puts the trace before its answer, even if that is a rejection.
Answer with_trace(const Answer& trace, const std::function<Answer()>& check);

}  // namespace winproof

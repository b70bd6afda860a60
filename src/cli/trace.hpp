// --trace, for the commands that label impartial games.
#pragma once

#include <span>

#include "cli/command.hpp"
#include "solve/trace.hpp"

namespace winproof {

OptionList trace_options();
// What those options ask for. Each round is added to `trace`.
std::optional<Tracing> chosen_trace(const Arguments& arguments, Answer& trace);

// Runs `check`, and puts the trace before its answer, even if that is a rejection.
Answer with_trace(const Answer& trace, const std::function<Answer()>& check);

}  // namespace winproof

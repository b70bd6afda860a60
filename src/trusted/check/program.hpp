// The frame around a command: arguments, limits, signals, output and exit status.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trusted/check/answer.hpp"
#include "trusted/check/arguments.hpp"
#include "trusted/check/budget.hpp"

namespace winproof {

using CommandBody = std::function<Answer(const Arguments&, const Budget&)>;

// Returns the exit status. After a timeout, an interrupt or too much memory the budget is stopped,
// and a body that has not returned two seconds later is ended with the verdict unknown.
int run_program(const std::string& program, const Usage& usage,
                const std::vector<std::string>& words, const CommandBody& body);

// Prints the answer as text or JSON, and returns the exit status.
int print_answer(const Answer& answer, bool json);

}  // namespace winproof

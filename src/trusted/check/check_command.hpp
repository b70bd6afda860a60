// The command line of winproof-check: says what each certificate proves, or why it proves nothing.
#pragma once

#include "trusted/check/answer.hpp"
#include "trusted/check/arguments.hpp"
#include "trusted/check/budget.hpp"

namespace winproof {

Usage check_usage();
Answer check_command(const Arguments& arguments, const Budget& budget);

}  // namespace winproof

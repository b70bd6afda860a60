// The command line of winproof-check: says what each certificate proves, or why it proves nothing.
#pragma once

#include "trusted/check/answer.hpp"
#include "trusted/check/arguments.hpp"
#include "trusted/check/certificate.hpp"

namespace winproof {

Usage check_usage();
Answer check_command(const Arguments& arguments, const Budget& budget);

// The pins that a command line states, with the game that they point to.
struct StatedPins {
  StatedPins(const Arguments& arguments, const Budget& budget);
  StatedPins(const StatedPins&) = delete;
  StatedPins& operator=(const StatedPins&) = delete;

  LoadedGame game;
  CheckOptions options;
};

// The finding, and what was pinned.
Answer checked_answer(const Checked& checked);

}  // namespace winproof

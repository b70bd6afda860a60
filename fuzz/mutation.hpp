// What fuzz/instrument.pl calls from a copy of the trusted code. No shipped program includes it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace mutation {

// Asked only where mutant `number` would change the outcome of a check. True for the mutant that
// the variable MUTANT names. The file MUTANT_LOG gets the number of each one that was asked about.
inline bool is_on(std::size_t number) {
  static const char* const chosen = std::getenv("MUTANT");
  static const char* const log = std::getenv("MUTANT_LOG");
  static const std::size_t active = chosen != nullptr ? std::strtoul(chosen, nullptr, 10) : 0;
  static std::array<std::atomic<bool>, 1U << 14U> logged;
  if (log != nullptr && !logged.at(number).load() && !logged.at(number).exchange(true)) {
    if (std::FILE* file = std::fopen(log, "a")) {
      std::fprintf(file, "%zu\n", number);
      std::fclose(file);
    }
  }
  return number == active;
}

// Tells a shared check, Limit::check or Decoder::below, which call it is serving.
inline thread_local std::size_t caller = 0;
template <typename Value>
Value from(std::size_t number, Value value) {
  caller = number;
  return value;
}

}  // namespace mutation

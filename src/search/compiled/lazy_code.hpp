// Compiles a function of the rules once interpreting it has cost about as much as compiling will.
// The choice depends on counts alone, so it is the same on every run.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "search/compiled/jit.hpp"

namespace winproof::compiled {

// A copy shares the machine code that exists by then.
class LazyCode {
 public:
  // Builds the terms in the given store, or returns nothing if they are best left to the lanes.
  using Describe = std::function<std::optional<RowTerms>(Terms&)>;

  LazyCode() = default;
  LazyCode(Describe describe, std::size_t gate_count)
      : describe_(std::move(describe)), gate_count_(gate_count) {}

  // Null until it is compiled, and for ever if that fails or would not be faster.
  RowFunction function() const { return function_; }
  // Reports one interpreted call.
  void interpreted(std::size_t moves);
  void compile_now();

 private:
  bool beats_lanes(const Listing& listing) const;

  Describe describe_;  // empty once it has been tried
  std::size_t gate_count_ = 0;
  std::size_t calls_ = 0;
  std::size_t moves_ = 0;
  std::optional<MachineCode> code_;
  RowFunction function_ = nullptr;
};

// Why this process could not compile, if it has tried and failed. It does not try again.
std::optional<std::string> compiler_failure();

}  // namespace winproof::compiled

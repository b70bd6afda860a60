// Machine code from LLVM's ORC. The library is loaded only when code is wanted, so that short runs
// do not wait for it, and winproof runs without it.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "search/compiled/llvm_ir.hpp"

namespace winproof::compiled {

struct CompilerFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class MachineCode {
 public:
  // Throws CompilerFailed. The variable WINPROOF_LLVM can name another library than the build's.
  explicit MachineCode(const Listing& listing);

  // Valid while a copy of this lives. Thread-safe.
  RowFunction function() const { return function_; }

 private:
  std::shared_ptr<void> context_;
  std::shared_ptr<void> jit_;  // after the context, which it uses until it is destroyed
  RowFunction function_ = nullptr;
};

}  // namespace winproof::compiled

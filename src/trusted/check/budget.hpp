// What a run may use, and the flag that asks it to stop. Long loops call poll().
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <mutex>
#include <string_view>

#include "trusted/kernel/core/error.hpp"

namespace winproof {

class Budget {
 public:
  unsigned threads = 1;
  std::size_t memory_bytes = std::size_t{4} << 30U;  // for the whole process; size tables by it
  bool show_progress = false;
  // Hold this through work that must not be cut short, such as putting a file in place.
  mutable std::mutex finishing;

  // Safe in a signal handler. `reason` must be a literal.
  void stop(const char* reason) { reason_ = reason; }
  const char* stop_reason() const { return reason_.load(std::memory_order_relaxed); }

  void poll() const {
    if (const char* reason = stop_reason()) throw LimitReached(reason);
  }

  void progress(std::string_view line) const {
    if (show_progress) std::fprintf(stderr, "c %.*s\n", static_cast<int>(line.size()), line.data());
  }

 private:
  std::atomic<const char*> reason_ = nullptr;
};

}  // namespace winproof

// What one call may use, and the flag that asks it to stop. Long loops call poll().
// A Budget knows nothing of signals or streams: only a program's frame connects it to them.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "trusted/kernel/core/error.hpp"

namespace winproof {

class Budget {
 public:
  unsigned threads = 1;
  std::size_t memory_bytes = std::size_t{4} << 30U;  // for the whole call; size tables by it
  // Gets lines of progress, from any thread. May be empty.
  std::function<void(std::string_view)> on_progress;
  // The caller's own flag, if it has one. Setting it stops the call.
  const std::atomic<bool>* cancelled = nullptr;

  Budget() = default;
  // For a part of a call. It starts with the settings of `outer`, and stops also when that does.
  explicit Budget(const Budget* outer)
      : threads(outer->threads),
        memory_bytes(outer->memory_bytes),
        on_progress(outer->on_progress),
        outer_(outer) {}

  // Safe in a signal handler. `reason` must be a literal, or null to go on again.
  void stop(const char* reason) { reason_ = reason; }

  const char* stop_reason() const {
    if (const char* reason = reason_.load(std::memory_order_relaxed)) return reason;
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) return "cancelled";
    return outer_ != nullptr ? outer_->stop_reason() : nullptr;
  }

  void poll() const {
    if (const char* reason = stop_reason()) throw LimitReached(reason);
  }

  void progress(std::string_view line) const {
    if (on_progress) on_progress(line);
  }

  // A program ends a stopped call by force if it does not return at once, but not while one of
  // these lives. Hold one while putting files in place, and through a search that saves when
  // stopped.
  class Finishing {
   public:
    explicit Finishing(const Budget& budget) : count_(budget.outermost().finishing_) { ++count_; }
    Finishing(const Finishing&) = delete;
    Finishing& operator=(const Finishing&) = delete;
    ~Finishing() { --count_; }

   private:
    std::atomic<int>& count_;
  };

  bool finishing() const { return finishing_ > 0; }

  // How far the call has got, for the program to say if it ends the call by force.
  void leave_word(std::string text) const {
    const std::scoped_lock lock(outermost().mutex_);
    outermost().word_ = std::move(text);
  }
  std::string last_word() const {
    const std::scoped_lock lock(mutex_);
    return word_;
  }

 private:
  const Budget& outermost() const { return outer_ != nullptr ? outer_->outermost() : *this; }

  const Budget* outer_ = nullptr;
  std::atomic<const char*> reason_ = nullptr;
  mutable std::atomic<int> finishing_ = 0;
  mutable std::mutex mutex_;
  mutable std::string word_;
};

}  // namespace winproof

// Threads that watch a call, for work that cannot look at a clock itself.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "trusted/check/budget.hpp"

namespace winproof {

// While it lives, calls `look` every millisecond on a thread of its own.
class Watcher {
 public:
  explicit Watcher(std::function<void()> look)
      : thread_([this, look = std::move(look)] {
          std::unique_lock lock(mutex_);
          while (!wake_.wait_for(lock, std::chrono::milliseconds(1), [&] { return done_; })) look();
        }) {}
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  ~Watcher() {
    {
      const std::lock_guard lock(mutex_);
      done_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool done_ = false;
  std::thread thread_;
};

// While the result lives, stops `budget` once `seconds` have passed. `reason` must be a literal.
[[nodiscard]] inline Watcher stop_after(Budget& budget, double seconds, const char* reason) {
  return Watcher([&budget, seconds, reason, start = std::chrono::steady_clock::now()] {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (elapsed.count() > seconds && budget.stop_reason() == nullptr) budget.stop(reason);
  });
}

}  // namespace winproof

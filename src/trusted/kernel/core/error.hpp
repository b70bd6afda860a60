// The three ways to fail. Each maps to one exit status.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace winproof {

// The evidence does not establish the claim (exit status 1).
struct Rejected : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Wrong usage, unreadable input or an ill-formed game (exit status 2).
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A stated limit, a timeout or an interrupt: nothing is known (exit status 3).
struct LimitReached : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Every check on evidence goes through here, so that mutation tests can find them all.
inline void require(bool holds, std::string_view otherwise) {
  if (!holds) [[unlikely]] {
    throw Rejected(std::string(otherwise));
  }
}

}  // namespace winproof

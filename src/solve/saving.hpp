// How a long search saves its progress.
#pragma once

#include <functional>
#include <string>

namespace winproof {

// Is told of each saved file that was not believed, as soon as that is known.
using Warn = std::function<void(const std::string&)>;

struct Saving {
  double interval_seconds = 60;
  Warn warn = [](const std::string& /*text*/) {};
  std::size_t segment_bytes = 1U << 18U;  // proofs that take more are not written again
};

}  // namespace winproof

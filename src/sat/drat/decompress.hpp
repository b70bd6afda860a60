// One interface to four libraries.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace winproof::drat {

class Decompressor {
 public:
  enum class State : std::uint8_t { Inside, Ended, Corrupt };

  Decompressor() = default;
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  virtual ~Decompressor() = default;

  // Shrinks both spans from the front, by what it has read and written.
  virtual State step(std::span<char>& in, std::span<char>& out) = 0;
};

// For the stream that begins with `start`, or null if no known format does.
std::unique_ptr<Decompressor> decompressor_for(std::string_view start);

}  // namespace winproof::drat

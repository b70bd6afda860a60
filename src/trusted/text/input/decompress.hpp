// One interface to four libraries. libarchive has one too, but it checks no gzip checksum, drops
// what follows a gzip or bzip2 stream without a word, and reads no long Zstandard window.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace winproof {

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

// What a file that begins with `start` is and how to convert it, if it is packed in a way that no
// Decompressor reads; otherwise null.
const char* unread_format(std::string_view start);

}  // namespace winproof

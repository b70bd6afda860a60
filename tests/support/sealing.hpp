// A certificate's bytes under the compression and the checksum, and back.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>

#include "trusted/check/decoder.hpp"
#include "trusted/check/format.hpp"

namespace winproof::testing {

// Appends the checksum to a header and compressed data.
inline std::string with_checksum(std::string bytes) {
  const std::uint64_t sum = checksum(checksum_start, bytes);
  for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(sum >> shift);
  return bytes;
}

// A zstd frame of raw blocks, since setting up a compressor takes longer than checking.
inline std::string seal(const std::string& body, std::string_view version = certificate_header) {
  constexpr std::size_t block = 1U << 14U;
  std::string bytes(version);
  bytes.append("\x28\xb5\x2f\xfd\x00\x20", 6);
  for (std::size_t at = 0; at <= body.size(); at += block) {
    const std::size_t size = std::min(block, body.size() - at);
    const std::size_t header = size << 3U | (size < block ? 1 : 0);
    for (const unsigned shift : {0U, 8U, 16U}) bytes += static_cast<char>(header >> shift);
    bytes.append(body, at, size);
  }
  return with_checksum(std::move(bytes));
}

inline std::string unseal(const std::string& certificate) {
  std::istringstream in(certificate);
  const Budget budget;
  Decoder decoder(in, budget);
  std::string body;
  try {
    for (;;) body += static_cast<char>(decoder.byte());
  } catch (const Rejected&) {
    return body;
  }
}

}  // namespace winproof::testing

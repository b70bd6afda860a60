// Constants of the certificate format, which docs/certificate-format.md specifies.
#pragma once

#include <cstdint>
#include <string_view>

namespace winproof {

inline constexpr std::string_view certificate_magic = "winproof-certificate ";
inline constexpr std::string_view certificate_header = "winproof-certificate 1\n";

// The first byte of each record. Capitals add a theorem; a claim ends the certificate.
enum class Record : std::uint8_t {
  Lemma = 'L',
  Strategy = 'S',
  Regions = 'R',
  Zones = 'Z',
  TimedZones = 'T',
  NimValues = 'N',
  ClaimTheorem = 't',
  ClaimOutcome = 'o',
  ClaimMoves = 'm',
  ClaimHeaps = 'h',
  ClaimTable = 'p',
};

// FNV-1a. It detects damage; nothing that the checker accepts depends on it.
inline constexpr std::uint64_t checksum_start = 0xcbf29ce484222325U;
inline std::uint64_t checksum(std::uint64_t sum, std::string_view bytes) {
  for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3U;
  return sum;
}

}  // namespace winproof

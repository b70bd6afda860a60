// Certificates that are written number by number.
#pragma once

#include "support/proofs.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing {

using Numbers = std::vector<std::uint64_t>;

inline std::string leb128(const Numbers& numbers) {
  std::string bytes;
  for (std::uint64_t value : numbers) {
    for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
    bytes += static_cast<char>(value);
  }
  return bytes;
}

inline std::string position_bytes(const Position& position) {
  std::string bytes;
  for (std::size_t low = 0; low < position.width(); low += 8) {
    bytes += static_cast<char>(position.words()[low / 64] >> low % 64);
  }
  return bytes;
}

// The game and the theorems so far, to which more records can be appended. It ends the writer.
inline std::string body_so_far(CertificateWriter& writer) {
  std::string body = unseal(writer.begin_claim(Record::ClaimTable).finish());
  body.pop_back();
  return body;
}

inline std::string game_bytes(const Ruleset& ruleset) {
  CertificateWriter writer(ruleset);
  return body_so_far(writer);
}

inline Checked check_body(const std::string& body, std::string_view header = certificate_header) {
  return check_bytes(seal(body, header), no_budget());
}

// After the game and no theorem.
inline Checked check_records(const GameRequest& request, const Numbers& records) {
  return check_body(game_bytes(*load_game(request).ruleset) + leb128(records));
}

}  // namespace winproof::testing

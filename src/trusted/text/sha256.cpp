#include "trusted/text/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <stdexcept>

namespace winproof {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  if (SHA256(data, bytes.size(), digest.data()) == nullptr)
    throw std::runtime_error("SHA-256 failed");
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace winproof

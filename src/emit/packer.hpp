// Writes what a Decoder reads: numbers, texts and bit-vectors, in the certificate's container.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "trusted/kernel/core/bits.hpp"

struct ZSTD_CCtx_s;

namespace winproof {

class Packer {
 public:
  Packer();

  void byte(std::uint8_t value) {
    pending_ += static_cast<char>(value);
    if (pending_.size() >= 1U << 20U) compress();
  }

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) byte(static_cast<std::uint8_t>(value | 0x80U));
    byte(static_cast<std::uint8_t>(value));
  }

  void text(std::string_view text);
  void bits(std::size_t width, std::span<const Word> words);
  void bits(const Bits& value) { bits(value.width(), value.words()); }

  // For a record that format 1 lacks.
  void use_format_2();

  // The whole file. Nothing can be added afterwards.
  std::string finish();

 private:
  void compress();
  void feed(int directive);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> zstd_;
  std::string pending_;
  std::string file_;
};

}  // namespace winproof

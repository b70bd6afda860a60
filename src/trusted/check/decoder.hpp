// Streams the numbers, texts and bit-vectors of a certificate out of its container.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/kernel/core/bits.hpp"

struct ZSTD_DCtx_s;

namespace winproof {

// Every method throws Rejected on bad or missing data. Never reserve space by a count that was
// read: grow as the items arrive, so that memory follows the real size of the file.
class Decoder {
 public:
  // Checks the header and the checksum first, so `in` must be seekable.
  Decoder(std::istream& in, const Budget& budget);

  unsigned version() const { return version_; }

  std::uint8_t byte() {
    if (next_ == end_) require(refill(), "the certificate ends too soon");
    return buffer_[next_++];
  }

  // Unsigned LEB128.
  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint64_t part = byte();
      require(shift < 63 || part < 2, "a number in the certificate exceeds 64 bits");
      value |= (part & 0x7fU) << shift;
      if (part < 0x80) return value;
    }
  }

  // A number that is less than `bound`, and so safe to narrow.
  template <typename T = std::size_t>
  T below(std::uint64_t bound, std::string_view otherwise) {
    const std::uint64_t value = number();
    require(value < bound, otherwise);
    return static_cast<T>(value);
  }

  std::string text();

  // ceil(width / 8) bytes, lowest first. `words` has words_for(width) entries.
  void bits(std::size_t width, std::span<Word> words);
  Bits bits(std::size_t width);

  // Requires that nothing follows.
  void finish();

 private:
  bool refill();

  std::istream& in_;
  const Budget& budget_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> zstd_;
  unsigned version_;
  std::uint64_t unread_ = 0;  // compressed bytes still in the stream
  std::uint64_t allowance_ = 0;
  std::uint64_t produced_ = 0;
  bool frame_open_ = false;
  std::string packed_;
  std::size_t packed_next_ = 0;
  std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(1U << 17U);
  std::size_t next_ = 0;
  std::size_t end_ = 0;
};

}  // namespace winproof

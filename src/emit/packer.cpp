#include "emit/packer.hpp"

#include <zstd.h>

#include <new>
#include <utility>

#include "trusted/check/format.hpp"

namespace winproof {

Packer::Packer() : zstd_(ZSTD_createCCtx(), ZSTD_freeCCtx), file_(certificate_header) {
  if (!zstd_) throw std::bad_alloc();
}

void Packer::text(std::string_view text) {
  number(text.size());
  for (const char letter : text) byte(static_cast<std::uint8_t>(letter));
}

void Packer::bits(std::size_t width, std::span<const Word> words) {
  for (std::size_t low = 0; low < width; low += 8) {
    byte(static_cast<std::uint8_t>(words[low / 64] >> (low % 64)));
  }
}

void Packer::use_format_2() { file_.replace(0, certificate_header.size(), certificate_header_2); }

void Packer::compress() { feed(ZSTD_e_continue); }

void Packer::feed(int directive) {
  ZSTD_inBuffer in{pending_.data(), pending_.size(), 0};
  std::string chunk(ZSTD_CStreamOutSize(), '\0');
  std::size_t unflushed = 0;
  do {
    ZSTD_outBuffer out{chunk.data(), chunk.size(), 0};
    unflushed =
        ZSTD_compressStream2(zstd_.get(), &out, &in, static_cast<ZSTD_EndDirective>(directive));
    if (ZSTD_isError(unflushed) != 0) throw std::bad_alloc();
    file_.append(chunk, 0, out.pos);
  } while (in.pos < in.size || (directive == ZSTD_e_end && unflushed != 0));
  pending_.clear();
}

std::string Packer::finish() {
  feed(ZSTD_e_end);
  const std::uint64_t sum = checksum(checksum_start, file_);
  for (unsigned shift = 0; shift < 64; shift += 8) file_ += static_cast<char>(sum >> shift);
  return std::move(file_);
}

}  // namespace winproof

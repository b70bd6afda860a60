#include "trusted/check/decoder.hpp"

#include <zstd.h>

#include <algorithm>

#include "trusted/check/format.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

constexpr std::uint64_t checksum_bytes = 8;
constexpr std::uint64_t chunk_bytes = 1U << 17U;
constexpr Limit text_bytes{"bytes in a text of a certificate", 1U << 26U};

std::string read_up_to(std::istream& in, std::uint64_t count) {
  std::string bytes(count, '\0');
  in.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(in.gcount()));
  return bytes;
}

unsigned read_version(std::istream& in) {
  const std::string header = read_up_to(in, certificate_header.size());
  require(header.starts_with(certificate_magic), "this is not a winproof certificate");
  require(header == certificate_header || header == certificate_header_2,
          "the certificate's format version is not one that this checker reads (it reads 1 and 2)");
  return header == certificate_header ? 1 : 2;
}

// Returns the number of bytes between the header and the checksum.
std::uint64_t check_container(std::istream& in, unsigned version) {
  std::uint64_t sum =
      checksum(checksum_start, version == 1 ? certificate_header : certificate_header_2);
  std::uint64_t size = 0;
  std::string tail;
  while (in) {
    tail += read_up_to(in, chunk_bytes);
    const std::size_t body = tail.size() - std::min<std::size_t>(tail.size(), checksum_bytes);
    sum = checksum(sum, std::string_view(tail).substr(0, body));
    size += body;
    tail.erase(0, body);
  }
  std::string expected;
  for (std::uint64_t i = 0; i < checksum_bytes; ++i) expected += static_cast<char>(sum >> (8 * i));
  require(tail == expected, "the certificate is damaged or truncated: its checksum is wrong");
  return size;
}

}  // namespace

Decoder::Decoder(std::istream& in, const Budget& budget)
    : in_(in),
      budget_(budget),
      zstd_(ZSTD_createDCtx(), ZSTD_freeDCtx),
      version_(read_version(in)),
      unread_(check_container(in, version_)),
      allowance_((std::uint64_t{1} << 26U) + 200 * unread_) {
  if (!zstd_) throw std::bad_alloc();
  in_.clear();
  in_.seekg(static_cast<std::streamoff>(certificate_header.size()));
}

bool Decoder::refill() {
  budget_.poll();
  ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
  while (out.pos == 0) {
    if (packed_next_ == packed_.size()) {
      packed_ = read_up_to(in_, std::min(unread_, chunk_bytes));
      packed_next_ = 0;
      unread_ -= packed_.size();
      if (packed_.empty() && !frame_open_) return false;
    }
    ZSTD_inBuffer in{packed_.data(), packed_.size(), packed_next_};
    const std::size_t hint = ZSTD_decompressStream(zstd_.get(), &out, &in);
    require(ZSTD_isError(hint) == 0 && (out.pos > 0 || !packed_.empty()),
            "the certificate's compressed data is damaged");
    frame_open_ = hint != 0;
    packed_next_ = in.pos;
  }
  Limit{"bytes after decompression, 64 MiB plus 200 for each byte of the file", allowance_}.check(
      produced_ += out.pos);
  next_ = 0;
  end_ = out.pos;
  return true;
}

std::string Decoder::text() {
  const std::uint64_t size = number();
  text_bytes.check(size);
  std::string text;
  while (text.size() < size) text += static_cast<char>(byte());
  return text;
}

void Decoder::bits(std::size_t width, std::span<Word> words) {
  std::ranges::fill(words, 0);
  for (std::size_t low = 0; low < width; low += 8) words[low / 64] |= Word{byte()} << (low % 64);
  require(width % 64 == 0 || words.back() >> width % 64 == 0, "a value does not fit its width");
}

Bits Decoder::bits(std::size_t width) {
  std::vector<Word> words(words_for(width));
  bits(width, words);
  return {width, words};
}

void Decoder::finish() {
  require(next_ == end_ && !refill(), "the certificate goes on after its claim");
}

}  // namespace winproof

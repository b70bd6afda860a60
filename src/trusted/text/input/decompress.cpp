#include "trusted/text/input/decompress.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>
#include <utility>

#include "trusted/kernel/core/error.hpp"

namespace winproof {
namespace {

// A few bytes of a header choose how much memory the decoder takes.
constexpr int window_bits = 30;
[[noreturn]] void refuse_window() {
  throw LimitReached("limit reached: the window of a compressed file (at most 1 GiB)");
}

// The streams of zlib, bzip2 and liblzma have the same four fields, with different types.
template <typename Stream, typename Run>
auto pump(Stream& stream, std::span<char>& in, std::span<char>& out, Run run) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(in.data());
  stream.avail_in = static_cast<unsigned>(in.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = static_cast<unsigned>(out.size());
  const auto code = run();
  in = in.last(stream.avail_in);
  out = out.last(stream.avail_out);
  return code;
}

class Gzip final : public Decompressor {
 public:
  Gzip() {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    const int code = pump(stream_, in, out, [&] { return inflate(&stream_, Z_NO_FLUSH); });
    if (code == Z_STREAM_END) return State::Ended;
    return code == Z_OK || code == Z_BUF_ERROR ? State::Inside : State::Corrupt;
  }

 private:
  z_stream stream_{};
};

class Bzip2 final : public Decompressor {
 public:
  Bzip2() {
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    const int code = pump(stream_, in, out, [&] { return BZ2_bzDecompress(&stream_); });
    if (code == BZ_STREAM_END) return State::Ended;
    return code == BZ_OK ? State::Inside : State::Corrupt;
  }

 private:
  bz_stream stream_{};
};

class Xz final : public Decompressor {
 public:
  Xz() {
    const std::uint64_t memory = (1U << window_bits) + (1U << 20U);
    if (lzma_stream_decoder(&stream_, memory, 0) != LZMA_OK) throw std::bad_alloc();
  }
  ~Xz() override { lzma_end(&stream_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    const lzma_ret code = pump(stream_, in, out, [&] { return lzma_code(&stream_, LZMA_RUN); });
    if (code == LZMA_MEM_ERROR) throw std::bad_alloc();
    if (code == LZMA_MEMLIMIT_ERROR) refuse_window();
    if (code == LZMA_STREAM_END) return State::Ended;
    return code == LZMA_OK || code == LZMA_BUF_ERROR ? State::Inside : State::Corrupt;
  }

 private:
  lzma_stream stream_{};
};

class Zstandard final : public Decompressor {
 public:
  Zstandard() {
    if (context_ == nullptr) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, window_bits);
  }
  ~Zstandard() override { ZSTD_freeDCtx(context_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t code = ZSTD_decompressStream(context_, &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_getErrorCode(code) == ZSTD_error_frameParameter_windowTooLarge) refuse_window();
    if (ZSTD_isError(code) != 0) return State::Corrupt;
    return code == 0 ? State::Ended : State::Inside;
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

}  // namespace

std::unique_ptr<Decompressor> decompressor_for(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return std::make_unique<Gzip>();
  if (start.starts_with("BZh")) return std::make_unique<Bzip2>();
  if (start.starts_with("\3757zXZ")) return std::make_unique<Xz>();
  // Frames to skip, such as pzstd's first, have the numbers 0x184D2A50 to 0x184D2A5F (RFC 8878).
  const bool skippable =
      start.size() >= 4 && (start[0] & 0xF0) == 0x50 && start.substr(1, 3) == "\x2A\x4D\x18";
  if (skippable || start.starts_with("\x28\xB5\x2F\xFD")) return std::make_unique<Zstandard>();
  return nullptr;
}

const char* unread_format(std::string_view start) {
  using namespace std::string_view_literals;
  static constexpr std::pair<std::string_view, const char*> formats[] = {
      {"PK\3\4", "an .xlsx workbook or another zip archive; save it as text, or unpack it"},
      {"\xD0\xCF\x11\xE0", "an .xls workbook or another Office file; save it as text"},
      {"\x5D\0\0"sv, "compressed in the old .lzma format; unpack it with unlzma, or use xz"},
      {"LZIP\1", "compressed with lzip; unpack it, or use xz"},
      {"\x04\x22\x4D\x18", "compressed with LZ4; unpack it, or use zstd"},
      {"\x1F\x9D", "compressed in the old .Z format; unpack it, or use gzip"},
      {"7z\xBC\xAF", "a 7-Zip archive; unpack it"}};
  for (const auto& [signature, name] : formats) {
    if (start.starts_with(signature)) return name;
  }
  return nullptr;
}

}  // namespace winproof

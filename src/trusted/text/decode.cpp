#include "trusted/text/decode.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <vector>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

// Null for an unknown charset. It stops at invalid bytes: replacing them could merge two names.
icu::LocalUConverterPointer open_converter(const std::string& charset) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(charset.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  return converter;
}

class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

class DecodedSource final : public Source {
 public:
  DecodedSource(std::unique_ptr<Source> bytes, std::string charset, std::string file)
      : bytes_(std::move(bytes)), charset_(std::move(charset)), file_(std::move(file)) {
    if (!is_charset(charset_))
      fail_at(file_, 1, "the charset " + in_quotes(charset_) + " is unknown");
  }

  std::size_t read(std::span<char> buffer) override {
    char* out = buffer.data();
    char* const end = out + buffer.size();
    while (out != end && !done_) {
      if (in_ == in_end_ && !last_chunk_) {
        in_ = chunk_.data();
        in_end_ = in_ + bytes_->read(chunk_);
        last_chunk_ = in_ == in_end_;
      }
      const char* const begun = out;
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, end, &in_, in_end_, pivot_.data(),
                     &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(), 0,
                     last_chunk_ ? 1 : 0, &status);
      line_ += static_cast<std::size_t>(std::count(begun, static_cast<const char*>(out), '\n'));
      if (status == U_BUFFER_OVERFLOW_ERROR) break;
      if (U_FAILURE(status) != 0) {
        throw Damaged(fmt::format("{}:{}: the text is not valid {}", printable(file_), line_,
                                  printable(charset_)));
      }
      done_ = last_chunk_;
    }
    return static_cast<std::size_t>(out - buffer.data());
  }

 private:
  std::unique_ptr<Source> bytes_;
  std::string charset_;
  std::string file_;
  icu::LocalUConverterPointer from_ = open_converter(charset_);
  icu::LocalUConverterPointer to_ = open_converter("UTF-8");
  std::vector<char> chunk_ = std::vector<char>(std::size_t{1} << 14U);
  const char* in_ = chunk_.data();
  const char* in_end_ = in_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
  std::size_t line_ = 1;
  bool last_chunk_ = false;
  bool done_ = false;
};

}  // namespace

bool is_charset(const std::string& name) {
  // ICU would take other names for the locale's charset, for a path or for options.
  const bool plain = !name.empty() && name.find_first_of("/\\,\0", 0, 4) == std::string::npos;
  return plain && open_converter(name).isValid() != 0;
}

std::optional<std::string> wide_charset(std::string_view start) {
  if (start.empty()) return std::nullopt;
  UErrorCode status = U_ZERO_ERROR;
  const auto length = static_cast<std::int32_t>(std::min<std::size_t>(start.size(), 4));
  const char* signature = ucnv_detectUnicodeSignature(start.data(), length, nullptr, &status);
  // Without the byte order in its name, a converter consumes the mark.
  const std::string name = std::string(signature == nullptr ? "" : signature).substr(0, 6);
  return name == "UTF-16" || name == "UTF-32" ? std::optional(name) : std::nullopt;
}

std::unique_ptr<Source> decoded(std::unique_ptr<Source> bytes, const std::string& charset,
                                const std::string& file) {
  return std::make_unique<DecodedSource>(std::move(bytes), charset, file);
}

std::string decode(std::string_view bytes, const std::string& charset, const std::string& file) {
  DecodedSource source(memory_source(bytes), charset, file);
  std::string text;
  std::array<char, 4096> chunk{};
  while (const std::size_t count = source.read(chunk)) text.append(chunk.data(), count);
  return text;
}

std::unique_ptr<Source> memory_source(std::string_view bytes) {
  return std::make_unique<MemorySource>(bytes);
}

}  // namespace winproof

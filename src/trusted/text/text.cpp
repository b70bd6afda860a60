#include "trusted/text/text.hpp"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <memory>
#include <numeric>
#include <system_error>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/decode.hpp"
#include "trusted/text/output_file.hpp"

namespace winproof {
namespace {

constexpr Limit file_bytes{"bytes in a text file", 1U << 26U};

bool is_plain(char byte) { return byte >= ' ' && byte <= '~'; }

// Joiners and variation selectors are invisible, but some scripts cannot be spelled without them.
bool shapes_letters(UChar32 letter) {
  return u_hasBinaryProperty(letter, UCHAR_JOIN_CONTROL) != 0 ||
         u_hasBinaryProperty(letter, UCHAR_VARIATION_SELECTOR) != 0;
}

// Not a control, a direction mark, a blank other than the space, or anything else unseen.
bool is_visible(UChar32 letter) {
  return letter >= 0 && (U_GET_GC_MASK(letter) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0 &&
         u_hasBinaryProperty(letter, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0;
}

// The first character, negative if it is not UTF-8, and its bytes.
std::pair<UChar32, std::string_view> first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto most = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t size = 0;
  UChar32 letter = 0;
  U8_NEXT(bytes, size, most, letter);
  return {letter, text.substr(0, static_cast<std::size_t>(size))};
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string last_error() { return std::generic_category().message(errno); }

std::string read_file(const std::string& path) {
  require_not_an_output(path);
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  std::string bytes;
  std::array<char, 1U << 16U> chunk{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    file_bytes.check(bytes.size());
  }
  if (!file || std::ferror(file.get()) != 0) {
    const std::string cause = last_error();
    throw BadInput(fmt::format("{}: cannot be read: {}", printable(path), cause));
  }
  return bytes;
}

std::string plain_text(std::string_view bytes, const std::string& file) {
  std::string converted;
  if (const auto charset = wide_charset(bytes)) bytes = converted = decode(bytes, *charset, file);
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes.substr(i).starts_with("\r\n")) continue;
    text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::vector<std::string> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    words.emplace_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  if (const std::optional<std::uint64_t> plain = parse_number(text)) return plain;
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = std::min(text.find('.'), e);
  // In much of Europe, 1.000 is a thousand.
  if (text.size() == point + 4 && point <= 3 && e == text.size() && text[0] != '0')
    return std::nullopt;
  std::string digits(text.substr(0, e));
  if (point < e) digits.erase(point, 1);
  std::string_view power = e < text.size() ? text.substr(e + 1) : "0";
  if (power.starts_with('+')) power.remove_prefix(1);
  const std::optional<std::uint64_t> shift = parse_number(power);
  if (point == 0 || !shift || *shift > 20) return std::nullopt;
  const std::size_t length = point + *shift;
  if (digits.find_first_not_of('0', length) != std::string::npos) return std::nullopt;
  // A spreadsheet shows 123456789012 as 1.23457E+11.
  if (digits.size() < length && digits.size() > 5) return std::nullopt;
  digits.resize(length, '0');
  return parse_number(digits);
}

std::string ascii_escaped(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    safe += is_plain(byte) ? std::string(1, byte)
                           : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return safe;
}

std::string printable(std::string_view text, std::size_t longest) {
  std::string safe;
  bool after_letter = false;  // one beyond ASCII
  for (std::size_t done = 0; done < text.size();) {
    if (done >= longest) return safe + "...";
    if (is_plain(text[done])) {
      safe += text[done++];
      after_letter = false;
      continue;
    }
    const auto [letter, bytes] = first_character(text.substr(done));
    done += bytes.size();
    if (is_visible(letter) || (after_letter && letter >= 0 && shapes_letters(letter))) {
      safe += bytes;
      after_letter = is_visible(letter);
      continue;
    }
    safe += ascii_escaped(bytes);
    after_letter = false;
  }
  return safe;
}

std::string appearance(std::string_view name) {
  if (std::ranges::all_of(name, is_plain)) {
    return std::string(name);
  }
  std::string seen;
  while (!name.empty()) {
    const auto [letter, bytes] = first_character(name);
    name.remove_prefix(bytes.size());
    if (letter < 0 || is_visible(letter) || u_charType(letter) == U_PRIVATE_USE_CHAR ||
        u_charType(letter) == U_UNASSIGNED) {
      seen += bytes;
    } else if (u_isUWhiteSpace(letter) != 0) {
      seen += ' ';
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status);
  if (composer == nullptr) throw std::bad_alloc();
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  composer->normalizeUTF8(0, seen, sink, nullptr, status);
  return std::string(trim(composed));
}

void fail_at(std::string_view file, std::size_t line, std::string_view cause) {
  throw BadInput(fmt::format("{}:{}: {}", printable(file), line, cause));
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const std::string word = lower_case(typed.substr(0, 60));
  std::string hint;
  std::size_t nearest = word.size() / 3 + 2;
  for (const std::string& name : names) {
    const bool part = word.size() >= 4 && name.find(word) != std::string::npos;
    const bool shuffled = std::ranges::is_permutation(word, name);
    const std::size_t distance =
        part || shuffled ? 1 : edit_distance(word, lower_case(name.substr(0, 60)));
    if (distance >= nearest) continue;
    nearest = distance;
    hint = "; did you mean " + in_quotes(name) + "?";
  }
  return hint;
}

std::string column_name(std::size_t column) {
  const std::string before = column < 26 ? "" : column_name(column / 26 - 1);
  return before + static_cast<char>('a' + column % 26);
}

std::string cell_name(std::size_t column, std::size_t row) {
  return column_name(column) + std::to_string(row + 1);
}

}  // namespace winproof

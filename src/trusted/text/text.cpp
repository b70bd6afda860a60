#include "trusted/text/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <memory>
#include <numeric>
#include <system_error>

#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

constexpr Limit file_bytes{"bytes in a text file", 1U << 26U};

// Surrogate pairs stay as two characters, which is enough to keep distinct names distinct.
std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
  std::string text;
  const auto put = [&](unsigned byte) { text += static_cast<char>(byte); };
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const unsigned unit = static_cast<unsigned char>(bytes[i + high_byte]) * 256U +
                          static_cast<unsigned char>(bytes[i + 1 - high_byte]);
    if (unit < 0x80) {
      put(unit);
      continue;
    }
    if (unit >= 0x800) put(0xe0U | unit >> 12U);
    put((unit >= 0x800 ? 0x80U : 0xc0U) | (unit >> 6U & 0x3fU));
    put(0x80U | (unit & 0x3fU));
  }
  return text;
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

std::string plain_text(std::string_view bytes) {
  std::string converted;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    converted = from_utf16(bytes, bytes[0] == '\xff' ? 1 : 0);
    bytes = converted;
  }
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

std::string printable(std::string_view text, std::size_t longest) {
  std::string safe;
  for (const char letter : text.substr(0, longest)) {
    if (letter >= ' ' && letter <= '~') {
      safe += letter;
    } else {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    }
  }
  return text.size() > longest ? safe + "..." : safe;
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

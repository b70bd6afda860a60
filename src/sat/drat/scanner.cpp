#include "sat/drat/scanner.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstring>
#include <limits>

#include "trusted/kernel/core/cnf.hpp"

namespace winproof::drat {
namespace {

constexpr std::size_t scanner_capacity = std::size_t{1} << 18U;

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace

Scanner::Scanner(const std::string& path, const Budget& budget)
    : source_(open_source(path, [&budget] { budget.poll(); })),
      name_(source_name(path)),
      buffer_(scanner_capacity + margin),
      next_(buffer_.data()),
      end_(next_) {
  const std::string_view start = window();
  if (start.starts_with("\xEF\xBB\xBF")) next_ += 3;
  // A lone carriage return ends a comment only where nothing else could.
  if (start.find('\n') == start.npos && start.find('\r') != start.npos) newline_ = '\r';
}

void Scanner::refill() {
  const auto kept = static_cast<std::size_t>(end_ - next_);
  bytes_before_buffer_ += static_cast<std::uint64_t>(next_ - buffer_.data());
  std::memmove(buffer_.data(), next_, kept);
  const std::size_t size = kept + source_->read({&buffer_[kept], scanner_capacity - kept});
  ended_ = size < scanner_capacity;
  std::memset(&buffer_[size], 0, margin);
  next_ = buffer_.data();
  end_ = next_ + size;
}

std::string_view Scanner::window() {
  if (!ended_) refill();
  return {next_, end_};
}

int Scanner::peek() {
  if (!binary_) return peek_text();
  look_ahead();
  return next_ == end_ ? end_of_file : static_cast<unsigned char>(*next_);
}

inline int Scanner::peek_text() {
  for (;;) {
    look_ahead();
    const char c = *next_;
    if (is_blank(c)) {
      line_ += c == newline_ ? 1 : 0;
      ++next_;
    } else if (c == 'c' || c == 'C') {
      skip_line();
    } else {
      return next_ == end_ ? end_of_file : static_cast<unsigned char>(c);
    }
  }
}

void Scanner::skip_line() {
  while ((next_ = std::find(next_, end_, newline_)) == end_) {
    if (ended_) return;
    refill();
  }
  ++next_;
  ++line_;
}

bool Scanner::take_word(std::string_view word) {
  for (look_ahead(); *next_ == ' ' || *next_ == '\t'; look_ahead()) ++next_;
  const auto same = [](char a, char b) { return a == std::tolower(static_cast<unsigned char>(b)); };
  if (!std::equal(word.begin(), word.end(), next_, same)) return false;
  if (!is_blank(next_[word.size()])) return false;
  next_ += word.size();
  return true;
}

inline std::int64_t Scanner::text_number() {
  constexpr std::ptrdiff_t most_digits = 18;
  if (peek_text() == end_of_file) fail("the file ends inside a line, before its closing 0");
  const bool negative = *next_ == '-';
  const char* const first = next_ + (negative ? 1 : 0);
  const char* last = first;
  std::uint64_t value = 0;
  for (; is_digit(*last); ++last) value = 10 * value + static_cast<std::uint64_t>(*last - '0');
  if (last - first > most_digits) fail_at_word("is too large");
  if (last == first || (!is_blank(*last) && last != end_) || (negative && value == 0)) {
    fail_at_word("is not a number");
  }
  next_ = last;
  return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
}

// Takes the usual case, a space and up to seven digits, with no branch on how many there are.
[[gnu::always_inline]] inline std::int64_t Scanner::text_number_in_list() {
  if (std::endian::native != std::endian::little || end_ - next_ < margin || *next_ != ' ') {
    return text_number();
  }
  const bool negative = next_[1] == '-';
  const char* const first = next_ + (negative ? 2 : 1);
  constexpr std::uint64_t each_byte = 0x0101010101010101U;
  std::uint64_t word = 0;
  std::memcpy(&word, first, sizeof word);
  word ^= '0' * each_byte;
  const std::uint64_t above_nine = ((word + 0x76 * each_byte) | word) & 0x80 * each_byte;
  const int digits = std::countr_zero(above_nine) / 8;
  if (digits == 0 || digits == 8 || !is_blank(first[digits]) || (negative & (*first == '0'))) {
    return text_number();
  }
  // Joins neighbouring digits, then pairs, then fours.
  word <<= 64 - 8 * digits;
  word = (word * 10 + (word >> 8U)) & 0x00FF00FF00FF00FFU;
  word = (word * 100 + (word >> 16U)) & 0x0000FFFF0000FFFFU;
  const auto value = static_cast<std::int64_t>((word * 10000 + (word >> 32U)) & 0xFFFFFFFFU);
  next_ = first + digits;
  return negative ? -value : value;
}

// Seven bits a byte, lowest first; the high bit says that more follow.
std::uint64_t Scanner::unsigned_number() {
  constexpr unsigned most_bits = 63;
  look_ahead();
  const char* last = next_;
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    if (shift == most_bits) fail("a number is too large");
    const auto byte = static_cast<std::uint8_t>(*last++);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) break;
  }
  if (last > end_) fail("the file ends inside a step, before its closing 0");
  next_ = last;
  return value;
}

[[gnu::always_inline]] inline std::int64_t Scanner::binary_number() {
  std::uint64_t value = 0;
  std::uint32_t word = 0;
  std::memcpy(&word, next_, sizeof word);
  const std::uint32_t stops = ~word & 0x80808080U;
  if (std::endian::native == std::endian::little && stops != 0 && end_ - next_ >= margin) {
    // Up to four bytes at once: a branch on the length would be mispredicted.
    word &= stops ^ (stops - 1);
    value = (word & 0x7FU) | (word >> 1U & 0x3F80U) | (word >> 2U & 0x1FC000U) |
            (word >> 3U & 0xFE00000U);
    next_ += std::countr_zero(stops) / 8 + 1;
  } else {
    value = unsigned_number();
  }
  if (value == 1) [[unlikely]]
    fail("-0 is not a number");
  const auto magnitude = static_cast<std::int64_t>(value >> 1U);
  return (value & 1U) != 0 ? -magnitude : magnitude;
}

std::int64_t Scanner::number() { return binary_ ? binary_number() : text_number(); }

template <typename Number>
void Scanner::read_list(std::vector<Number>& list) {
  list.clear();
  const auto add = [&](std::int64_t value) {
    if (std::abs(value) > std::numeric_limits<Number>::max()) fail_at_literal(value);
    list.push_back(static_cast<Number>(value));
  };
  if (binary_) {
    while (const std::int64_t value = binary_number()) add(value);
  } else {
    while (const std::int64_t value = text_number_in_list()) add(value);
  }
}

template void Scanner::read_list(std::vector<Literal>&);
template void Scanner::read_list(std::vector<std::int64_t>&);

std::uint64_t Scanner::place() const {
  return binary_ ? bytes_before_buffer_ + static_cast<std::uint64_t>(next_ - buffer_.data())
                 : line_;
}

std::string Scanner::at(std::uint64_t place) const {
  return name_ + (binary_ ? ": byte " : ":") + std::to_string(place) + ": ";
}

void Scanner::fail(const std::string& cause) const { throw Damaged(at(place()) + cause); }

void Scanner::fail_at_literal(std::int64_t value) const {
  fail("the literal " + std::to_string(value) + " is too large");
}

void Scanner::fail_at_word(const char* cause) const {
  std::string word;
  for (const char* c = next_; c != end_ && !is_blank(*c) && c - next_ < margin; ++c) {
    word += *c > ' ' && *c <= '~' ? *c : '?';
  }
  fail("'" + word + "' " + cause);
}

}  // namespace winproof::drat

// Numbers and lists that end with 0, in DIMACS text or in binary, through a buffer of fixed size.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/text/input/source.hpp"

namespace winproof::drat {

class Scanner {
 public:
  static constexpr int end_of_file = -1;

  Scanner(const std::string& path, const Budget& budget);

  // Some hundred kilobytes of what comes next, or all that is left.
  std::string_view window();
  void switch_to_binary() { binary_ = true; }

  // The next byte, without taking it. In text, blanks and comments are skipped first.
  int peek();
  void skip() { ++next_; }
  void skip_line();
  // Takes a text word in any letter case, if it is next.
  bool take_word(std::string_view word);

  std::int64_t number();
  // A binary number that has no sign bit.
  std::uint64_t unsigned_number();
  // Replaces `list` by the numbers up to the next 0. For Literal and std::int64_t.
  template <typename Number>
  void read_list(std::vector<Number>& list);

  // A line of text from 1, or a byte offset from 0.
  std::uint64_t place() const;
  // The start of a message about that place.
  std::string at(std::uint64_t place) const;
  const std::string& name() const { return name_; }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  // No number is longer than this, and this many zeros follow the buffer's content.
  static constexpr std::ptrdiff_t margin = 32;

  void refill();
  void look_ahead() {
    if (end_ - next_ < margin && !ended_) [[unlikely]]
      refill();
  }
  int peek_text();
  std::int64_t text_number();
  std::int64_t text_number_in_list();
  std::int64_t binary_number();
  [[noreturn]] void fail_at_literal(std::int64_t value) const;
  [[noreturn]] void fail_at_word(const char* cause) const;

  std::unique_ptr<Source> source_;
  std::string name_;
  std::vector<char> buffer_;
  const char* next_;
  const char* end_;
  bool ended_ = false;
  bool binary_ = false;
  char newline_ = '\n';
  std::uint64_t line_ = 1;
  std::uint64_t bytes_before_buffer_ = 0;
};

}  // namespace winproof::drat

#include "trusted/games/sgf/sgf.hpp"

#include <algorithm>
#include <utility>

#include "trusted/text/decode.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

// The value of CA. It is sought in the raw bytes, since they cannot be parsed without it.
std::string declared_charset(std::string_view bytes) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::string lower = lower_case(bytes);
  for (std::size_t at = 0; (at = lower.find("ca", at + 1)) != std::string::npos;) {
    const std::size_t before = lower.find_last_not_of(blanks, at - 1);
    const std::size_t open = lower.find_first_not_of(blanks, at + 2);
    if (before == std::string::npos || open == std::string::npos || lower[open] != '[') continue;
    if (lower[before] != ']' && lower[before] != ';') continue;
    return std::string(trim(lower.substr(open + 1, lower.find(']', open) - open - 1)));
  }
  return "";
}

// In charsets such as Shift JIS, the second byte of a character may be `\` or `]`. A byte-order
// mark shows that the file was converted after the charset was declared.
std::string in_declared_charset(std::string_view bytes, const std::string& file) {
  const std::string charset = declared_charset(bytes);
  const bool seven_bit =
      std::ranges::all_of(bytes, [](char c) { return (c & 0x80) == 0 && c != '\x1b'; });
  const bool marked = wide_charset(bytes) || bytes.starts_with("\xef\xbb\xbf");
  if (seven_bit || marked || charset.empty() || charset.starts_with("utf")) {
    return plain_text(bytes, file);
  }
  return plain_text(decode(bytes, charset, file), file);
}

class SgfParser {
 public:
  SgfParser(std::string_view bytes, std::string file)
      : text_(in_declared_charset(bytes, file)), file_(std::move(file)) {}

  std::vector<SgfNode> main_line() {
    if (!find_game()) fail_at(file_, 1, "this is not SGF: no game begins with '(;'");
    std::vector<SgfNode> nodes;
    bool on_main_line = true;  // until a variation ends
    for (std::size_t depth = 1; depth > 0;) {
      if (accept(';')) {
        SgfNode node = read_node();
        if (on_main_line) nodes.push_back(std::move(node));
      } else if (accept('(')) {
        ++depth;
      } else if (accept(')')) {
        --depth;
        on_main_line = false;
      } else {
        fail(at_end() ? "the file ends before the game's closing ')'"
                      : "unexpected " + in_quotes(text_.substr(at_, 1)));
      }
    }
    if (peek() == ';' || peek() == ')') fail("the game goes on after its closing ')'");
    if (find_game()) fail("a second game begins here; give one game a file");
    return nodes;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { fail_at(file_, line_, cause); }
  bool at_end() const { return at_ == text_.size(); }
  static bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
  static bool is_letter(char letter) {
    return is_capital(letter) || (letter >= 'a' && letter <= 'z');
  }

  char take() {
    if (text_[at_] == '\n') ++line_;
    return text_[at_++];
  }

  // The next character that is not white space, or NUL at the end.
  char peek() {
    while (text_[at_] == ' ' || (text_[at_] >= '\t' && text_[at_] <= '\r')) take();
    return text_[at_];
  }

  bool accept(char wanted) { return peek() == wanted && take() == wanted; }

  // Records are often pasted with other text around them.
  bool find_game() {
    while (!at_end()) {
      if (take() == '(' && peek() == ';') return true;
    }
    return false;
  }

  SgfNode read_node() {
    SgfNode node;
    while (is_letter(peek())) {
      SgfProperty property{read_name(), {}, line_};
      while (accept('[')) property.values.push_back(read_value());
      if (property.values.empty())
        fail("the property " + in_quotes(property.name) + " has no value");
      node.push_back(std::move(property));
    }
    return node;
  }

  // Older versions of the format write AB as AddBlack.
  std::string read_name() {
    std::string name;
    while (is_letter(text_[at_])) name += take();
    if (std::ranges::any_of(name, is_capital)) {
      std::erase_if(name, [](char letter) { return !is_capital(letter); });
    } else {
      for (char& letter : name) letter = static_cast<char>(letter - 'a' + 'A');
    }
    return name;
  }

  std::string read_value() {
    const std::size_t first_line = line_;
    std::string value;
    while (!at_end()) {
      const char letter = take();
      if (letter == ']') return value;
      if (letter != '\\') {
        value += letter;
      } else if (!at_end() && take() != '\n') {
        value += text_[at_ - 1];
      }
    }
    fail_at(file_, first_line, "this '[' is never closed");
  }

  std::string text_;
  std::string file_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

std::vector<SgfNode> read_sgf_main_line(std::string_view bytes, const std::string& file) {
  return SgfParser(bytes, file).main_line();
}

}  // namespace winproof

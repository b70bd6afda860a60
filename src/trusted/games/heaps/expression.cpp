#include "trusted/games/heaps/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using NodeKind = Expression::Kind;

constexpr Limit expression_bytes{"bytes in an expression", 1U << 17U};
constexpr Limit expression_depth{"nesting of an expression", 200};
constexpr Limit literal_digits{"digits in a number", 300};

// Python's levels of precedence, from the loosest.
enum Level : std::uint8_t {
  IfLevel,
  OrLevel,
  AndLevel,
  NotLevel,
  CompareLevel,
  BitOrLevel,
  BitXorLevel,
  BitAndLevel,
  ShiftLevel,
  SumLevel,
  ProductLevel,
  SignLevel,
  PowerLevel,
  AtomLevel
};

Level infix_level(std::string_view sign) {
  constexpr std::array<std::pair<std::string_view, Level>, 13> levels{{{"or", OrLevel},
                                                                       {"and", AndLevel},
                                                                       {"|", BitOrLevel},
                                                                       {"^", BitXorLevel},
                                                                       {"&", BitAndLevel},
                                                                       {"<<", ShiftLevel},
                                                                       {">>", ShiftLevel},
                                                                       {"+", SumLevel},
                                                                       {"-", SumLevel},
                                                                       {"*", ProductLevel},
                                                                       {"//", ProductLevel},
                                                                       {"%", ProductLevel},
                                                                       {"**", PowerLevel}}};
  for (const auto& [known, level] : levels) {
    if (known == sign) return level;
  }
  return AtomLevel;
}

bool is_comparison(std::string_view sign) {
  return sign == "==" || sign == "!=" || sign == "<" || sign == "<=" || sign == ">" || sign == ">=";
}

bool is_word_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// The decimal digits of a literal in any of Python's bases, or nothing if it is malformed.
std::string decimal_digits(std::string literal) {
  std::erase(literal, '_');
  literal_digits.check(literal.size());
  std::size_t base = 10;
  for (const auto& [prefix, value] : {std::pair{"0x", 16U}, {"0o", 8U}, {"0b", 2U}}) {
    if (literal.starts_with(prefix)) base = value;
  }
  if (base != 10) literal.erase(0, 2);
  std::string digits = literal.empty() ? "" : "0";  // lowest first
  for (const char letter : literal) {
    std::size_t carry = std::string_view("0123456789abcdef").find(letter);
    if (carry >= base) return "";
    for (char& digit : digits) {
      carry += base * static_cast<std::size_t>(digit - '0');
      digit = static_cast<char>('0' + carry % 10);
      carry /= 10;
    }
    for (; carry > 0; carry /= 10) digits += static_cast<char>('0' + carry % 10);
  }
  return {digits.rbegin(), digits.rend()};
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, std::size_t heap_count)
      : text_(text), heap_count_(heap_count) {
    expression_bytes.check(text.size());
    advance();
  }

  Expression whole() {
    Expression expression = parse(IfLevel);
    if (!token_.empty()) unexpected("an operator");
    return expression;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw BadInput(fmt::format("the expression {}, column {}: {}", in_quotes(text_),
                               end_ - token_.size() + 1, cause));
  }

  [[noreturn]] void unexpected(const std::string& wanted) const {
    if (token_ == "/") fail("/ is not integer division; write //");
    if (token_ == "=") fail("= is no comparison; write ==");
    fail("expected " + wanted + (token_.empty() ? ", but it ends" : ", not " + in_quotes(token_)));
  }

  std::string advance() {
    const std::size_t start = std::min(text_.find_first_not_of(" \t\r\n", end_), text_.size());
    for (end_ = start; end_ < text_.size() && is_word_letter(text_[end_]);) ++end_;
    if (end_ == start && start < text_.size()) {
      const std::string_view two = text_.substr(start, 2);
      end_ += is_comparison(two) || infix_level(two) != AtomLevel ? two.size() : 1;
    }
    return std::exchange(token_, lower_case(text_.substr(start, end_ - start)));
  }

  bool accept(std::string_view token) { return token_ == token && !advance().empty(); }
  void expect(std::string_view token) {
    if (!accept(token)) unexpected(in_quotes(token));
  }

  static Expression grown(Expression node, Expression arg) {
    node.depth = std::max(node.depth, arg.depth + 1);
    expression_depth.check(node.depth);
    node.constant = node.constant && arg.constant;
    node.args.push_back(std::move(arg));
    return node;
  }

  // Takes operators of `least` or tighter.
  Expression parse(Level least) {
    expression_depth.check(++nesting_);
    Expression left = operand(least);
    for (bool more = true; more;) {
      const Level level = infix_level(token_);
      if (level != AtomLevel && level >= least) {
        left = grown({NodeKind::Infix, advance()}, std::move(left));
        left = grown(std::move(left), parse(level == PowerLevel ? SignLevel : Level(level + 1)));
      } else if (least <= CompareLevel && at_comparison()) {
        left = comparison(std::move(left));
      } else if (least == IfLevel && accept("if")) {
        left = grown({NodeKind::Conditional}, std::move(left));
        left = grown(std::move(left), parse(OrLevel));
        expect("else");
        left = grown(std::move(left), parse(IfLevel));
      } else {
        more = false;
      }
    }
    --nesting_;
    return left;
  }

  bool at_comparison() const { return is_comparison(token_) || token_ == "in" || token_ == "not"; }

  Expression comparison(Expression first) {
    Expression node = grown({NodeKind::Comparison}, std::move(first));
    while (is_comparison(token_)) {
      node.signs.push_back(advance());
      node = grown(std::move(node), parse(BitOrLevel));
    }
    if (node.signs.empty()) {
      node.kind = NodeKind::Membership;
      node.word = accept("not") ? "not in" : "in";
      expect("in");
      const std::size_t bracket = std::string_view("([{").find(token_);
      if (token_.size() != 1 || bracket > 2) unexpected("a list, as in (0, 2)");
      advance();
      const bool comma = items(node, std::string(1, ")]}"[bracket]));
      if (bracket == 0 && node.args.size() == 2 && !comma) fail("a tuple of one needs a comma");
      if (infix_level(token_) > CompareLevel && infix_level(token_) != AtomLevel) {
        fail("a list is no number");
      }
    }
    if (at_comparison()) fail("`in` cannot be chained with another comparison");
    return node;
  }

  // Adds items up to the closing bracket. True if there was a comma.
  bool items(Expression& node, std::string_view closing) {
    bool comma = false;
    while (!accept(closing)) {
      node = grown(std::move(node), parse(IfLevel));
      if (token_ == closing) continue;
      if (!accept(",")) unexpected(in_quotes(closing));
      comma = true;
    }
    return comma;
  }

  Expression operand(Level least) {
    const bool sign = token_ == "-" || token_ == "+" || token_ == "~";
    if (sign || (token_ == "not" && least <= NotLevel)) {
      Expression node{NodeKind::Prefix, advance()};
      return grown(std::move(node), parse(sign ? SignLevel : NotLevel));
    }
    if (token_ == "(" || token_ == "[") return bracketed();
    if (token_ == "min" || token_ == "max" || token_ == "abs") return call();
    if (token_ == "true" || token_ == "false")
      return {NodeKind::Number, advance() == "true" ? "1" : "0"};
    if (!token_.empty() && token_[0] >= '0' && token_[0] <= '9') {
      Expression number{NodeKind::Number, decimal_digits(token_)};
      if (number.word.empty()) fail(in_quotes(token_) + " is not a whole number");
      advance();
      return number;
    }
    const Word heap = token_.starts_with('h') ? parse_number(token_.substr(1)).value_or(0) : 0;
    if (heap == 0) unexpected("a number or a heap such as h1");
    if (heap > heap_count_) {
      fail(fmt::format("there is no {}, as --heap-count is {}", token_, heap_count_));
    }
    advance();
    return {.kind = NodeKind::Heap, .heap = heap - 1, .constant = false};
  }

  Expression bracketed() {
    const bool round = advance() == "(";
    Expression node{NodeKind::Index};
    const bool comma = items(node, round ? ")" : "]");
    if (round && !comma && node.args.size() == 1) return std::move(node.args[0]);
    if (node.args.empty() || !accept("["))
      fail("a list needs items and an index, as in [0, 1][h1 % 2]");
    node = grown(std::move(node), parse(IfLevel));
    expect("]");
    return node;
  }

  Expression call() {
    Expression node{NodeKind::Call, advance()};
    expect("(");
    items(node, ")");
    if (node.word == "abs" && node.args.size() != 1) fail("abs takes one argument");
    if (node.word != "abs" && node.args.size() < 2)
      fail(node.word + " takes two or more arguments");
    return node;
  }

  std::string_view text_;
  std::size_t heap_count_;
  std::string token_;  // empty at the end
  std::size_t end_ = 0;
  std::size_t nesting_ = 0;
};

Level level_of(const Expression& e) {
  switch (e.kind) {
    case NodeKind::Prefix: return e.word == "not" ? NotLevel : SignLevel;
    case NodeKind::Infix: return infix_level(e.word);
    case NodeKind::Comparison:
    case NodeKind::Membership: return CompareLevel;
    case NodeKind::Conditional: return IfLevel;
    default: return AtomLevel;
  }
}

std::string text_at(const Expression& e, int least) {
  return level_of(e) >= least ? expression_text(e) : "(" + expression_text(e) + ")";
}

std::string list_text(std::span<const Expression> items) {
  std::string text;
  for (const Expression& item : items) text += (text.empty() ? "" : ", ") + expression_text(item);
  return text;
}

}  // namespace

Expression parse_expression(std::string_view text, std::size_t heap_count) {
  return ExpressionParser(text, heap_count).whole();
}

// Bitwise operations keep their brackets in a comparison, where C would read them otherwise.
std::string expression_text(const Expression& e) {
  const std::span<const Expression> args = e.args;
  const int level = level_of(e);
  switch (e.kind) {
    case NodeKind::Number: return e.word;
    case NodeKind::Heap: return fmt::format("h{}", e.heap + 1);
    case NodeKind::Prefix:
      return e.word == "not" ? "not " + text_at(args[0], SignLevel)
                             : e.word + text_at(args[0], level);
    case NodeKind::Infix:
      return fmt::format("{} {} {}", text_at(args[0], level == PowerLevel ? AtomLevel : level),
                         e.word, text_at(args[1], level + 1));
    case NodeKind::Membership:
      return fmt::format("{} {} [{}]", text_at(args[0], ShiftLevel), e.word,
                         list_text(args.subspan(1)));
    case NodeKind::Conditional:
      return fmt::format("{} if {} else {}", text_at(args[0], ShiftLevel),
                         text_at(args[1], OrLevel), text_at(args[2], ShiftLevel));
    case NodeKind::Call: return fmt::format("{}({})", e.word, list_text(args));
    case NodeKind::Index:
      return fmt::format("[{}][{}]", list_text(args.first(args.size() - 1)),
                         expression_text(args.back()));
    case NodeKind::Comparison: break;
  }
  std::string text = text_at(args[0], ShiftLevel);
  for (std::size_t i = 0; i < e.signs.size(); ++i) {
    text += " " + e.signs[i] + " " + text_at(args[i + 1], ShiftLevel);
  }
  return text;
}

}  // namespace winproof

// Reads a printed statement back as a mathematician would, and gives its value. It knows no widths,
// numbers never wrap, and two different operators side by side are an error.
#pragma once
#include <bit>
#include <functional>
#include <map>
#include <regex>
#include <set>
#include <stdexcept>

#include "trusted/text/text.hpp"

namespace winproof::testing {

class StatementReader {
 public:
  __extension__ using Number = __int128;
  struct Value {
    enum class Kind : std::uint8_t { Truth, Quantity, Position } kind;
    Number number = 0;
    std::vector<Number> fields = {};
  };
  // The game's own words, such as valid(p), Win(X, p), next(p, m).F and joins.
  using Words = std::function<Value(const std::string&, const std::vector<Value>&)>;

  static Value truth(bool holds) { return {Value::Kind::Truth, holds ? 1 : 0}; }
  static Value quantity(Number number) { return {Value::Kind::Quantity, number}; }

  StatementReader(const std::string& text, std::vector<std::string> cells, Words words)
      : cells_(std::move(cells)), words_(std::move(words)) {
    static const std::regex token(
        R"(joins \w+ to \w+|\.\.|\$?\d+|(?:σ|τ)\d+|\.?[A-Za-z_](?:-?\w)*|<<|>>|[\xc0-\xff][\x80-\xbf]+|\S)");
    std::vector<std::string>* part = &parts_[""];
    for (const std::string_view line : split_lines(text)) {
      if (!line.starts_with(' ')) continue;
      std::vector<std::string> tokens(
          std::cregex_token_iterator(line.data(), line.data() + line.size(), token), {});
      const bool defines = tokens.at(0) == "where";
      if (defines) part = &parts_[tokens.at(1)];
      part->insert(part->end(), tokens.begin() + (defines ? 3 : 0), tokens.end());
    }
  }

  bool holds(std::map<std::string, Value> variables) {
    known_ = std::move(variables);
    return as_truth(part("", [&] { return expression(); }));
  }

 private:
  static void expect(bool holds, const std::string& cause) {
    if (!holds) throw std::runtime_error("the statement cannot be read: " + cause);
  }
  static bool as_truth(const Value& value) {
    expect(value.kind == Value::Kind::Truth, "a number stands for a truth value");
    return value.number != 0;
  }
  static Number as_number(const Value& value) {
    expect(value.kind == Value::Kind::Quantity, "a truth value stands for a number");
    return value.number;
  }

  std::string peek() const { return at_ < tokens_->size() ? (*tokens_)[at_] : ""; }
  std::string next() { return tokens_->at(at_++); }
  bool take(const std::string& token) { return peek() == token && ++at_ > 0; }
  void skip(const std::string& token) { expect(take(token), token + " is missing at " + peek()); }

  Value part(const std::string& name, const std::function<Value()>& read) {
    const auto* tokens = std::exchange(tokens_, &parts_.at(name));
    const std::size_t at = std::exchange(at_, 0);
    Value value = read();
    expect(peek().empty(), "it goes on at " + peek());
    tokens_ = tokens;
    at_ = at;
    return value;
  }

  Value expression() {
    if (!take("if")) return chain({"and", "or", "xor", "⇒", "⇔"}, [&] { return relation(); });
    const bool test = as_truth(expression());
    skip("then");
    const Value yes = expression();
    const Value no = take("else") ? expression() : truth(true);
    expect(yes.kind == no.kind, "the branches differ in kind");
    return test ? yes : no;
  }

  Value relation() {
    if (take("not")) return truth(!as_truth(primary()));
    const auto side = [&] {
      return chain(
          {"+", "-", "×", "div", "mod", "<<", ">>", "⊕", "bitand", "bitor", "∩", "∪", "\\"},
          [&] { return primary(); });
    };
    Value left = side();
    if (peek().starts_with("joins")) return words_(next(), {left});
    if (!std::set<std::string>{"=", "≠", "<", "≤", "∈", "⊆"}.contains(peek())) return left;
    const std::string sign = next();
    const Number a = as_number(left);
    const Number b = as_number(side());
    if (sign == "∈") return truth(a < 64 && (b >> a & 1) == 1);
    if (sign == "⊆") return truth((a & ~b) == 0);
    return truth(sign == "=" ? a == b : sign == "≠" ? a != b : sign == "<" ? a < b : a <= b);
  }

  Value chain(const std::set<std::string>& signs, const std::function<Value()>& operand) {
    static const std::set<std::string> associative{"and",    "or",    "xor", "+", "⊕",
                                                   "bitand", "bitor", "∩",   "∪"};
    Value value = operand();
    for (std::string last; signs.contains(peek());) {
      expect(last.empty() || (last == peek() && associative.contains(last)),
             "ambiguous at " + peek());
      last = next();
      value = apply(last, value, operand());
    }
    return value;
  }

  // Division by zero gives a number that no term has, so it must be guarded.
  static Value apply(const std::string& sign, const Value& left, const Value& right) {
    if (left.kind == Value::Kind::Truth) {
      const bool a = as_truth(left);
      const bool b = as_truth(right);
      const std::map<std::string, bool> values{
          {"and", a && b}, {"or", a || b}, {"xor", a != b}, {"⇒", !a || b}, {"⇔", a == b}};
      return truth(values.at(sign));
    }
    const Number a = as_number(left);
    const Number b = as_number(right);
    if (sign == "div" || sign == "mod") {
      return quantity(b == 0 ? 999983 : sign == "div" ? a / b : (a % b + b) % b);
    }
    if (sign == "<<" || sign == ">>") return quantity(sign == "<<" ? a << b : a >> b);
    const std::map<std::string, Number> values{{"+", a + b}, {"-", a - b},      {"×", a * b},
                                               {"⊕", a ^ b}, {"bitand", a & b}, {"bitor", a | b},
                                               {"∩", a & b}, {"∪", a | b},      {"\\", a & ~b}};
    return quantity(values.at(sign));
  }

  std::vector<Value> list() {
    std::vector<Value> values{expression()};
    while (take(",")) values.push_back(expression());
    skip(")");
    return values;
  }

  Value set() {
    Number members = 0;
    for (bool more = true; more; more = take(",")) {
      const bool is_cell = peek() == "cell";
      const Number first = as_number(primary());
      const Number last = take("..") ? as_number(primary()) : first;
      if (take("if") && !as_truth(relation())) continue;
      if (is_cell && first >= std::ssize(cells_)) continue;
      for (Number member = first; member <= last; ++member) members |= Number{1} << member;
    }
    skip("}");
    return quantity(members);
  }

  Value look_up(const std::string& table, Number argument) {
    const bool maps_sets = table.starts_with("σ");
    return part(table, [&] {
      std::optional<Number> found;
      Number image = 0;
      for (skip("["); !take("]"); take(",")) {
        const Number key = take("else") ? argument : as_number(primary());
        take("→");
        const Number entry = as_number(primary());
        if (maps_sets && (argument >> key & 1) == 1) image |= Number{1} << entry;
        if (!found && key == argument) found = entry;
      }
      return quantity(maps_sets ? image : found.value());
    });
  }

  Value call(std::string name) {
    const std::vector<Value> args = list();
    if (peek().starts_with('.')) name += next();
    const auto number = [&](std::size_t i) { return as_number(args.at(i)); };
    if (name == "cell") return quantity(number(0));
    if (name == "bit") return truth((number(0) >> number(1) & 1) == 1);
    if (name == "bits") return quantity(number(0) % (Number{2} << number(2)) >> number(1));
    return parts_.contains(name) ? look_up(name, number(0)) : words_(name, args);
  }

  Value bracketed(const std::string& opening) {
    if (opening == "{") return set();
    if (opening == "(") {
      const std::vector<Value> values = list();
      Value position{Value::Kind::Position};
      for (const Value& value : values) position.fields.push_back(value.number);
      return values.size() == 1 ? values[0] : position;
    }
    const Value inner = expression();
    skip(opening == "[" ? "]" : "|");
    if (opening == "[") return quantity(as_truth(inner) ? 1 : 0);
    return quantity(std::popcount(static_cast<std::uint64_t>(as_number(inner))));
  }

  Value primary() {
    const std::string token = next();
    if (token == "(" || token == "[" || token == "{" || token == "|") return bracketed(token);
    if (const auto number = parse_number(token)) {
      return quantity(token == "2" && take("^") ? Number{1} << as_number(primary()) : *number);
    }
    if (token == "true" || token == "false") return truth(token == "true");
    if (token == "∅" || token == "_") return quantity(0);
    if (token == "cells") return quantity((Number{1} << cells_.size()) - 1);
    if (const auto cell = std::ranges::find(cells_, token); cell != cells_.end()) {
      return quantity(cell - cells_.begin());
    }
    if (token.starts_with('$') && !known_.contains(token)) {
      known_.emplace(token, part(token, [&] { return expression(); }));
    }
    if (known_.contains(token)) return known_.at(token);
    return take("(") ? call(token) : words_(token, {});
  }

  std::vector<std::string> cells_;
  Words words_;
  std::map<std::string, std::vector<std::string>> parts_;  // the body, and each definition
  std::map<std::string, Value> known_;
  const std::vector<std::string>* tokens_ = nullptr;
  std::size_t at_ = 0;
};

}  // namespace winproof::testing

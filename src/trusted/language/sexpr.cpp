#include "trusted/language/sexpr.hpp"

#include <algorithm>
#include <utility>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit nesting{"nested parentheses", 400};
constexpr Limit sexpr_items{"words and lists in a file", 1U << 22U};

}  // namespace

std::string Sexpr::head() const {
  return !items.empty() && items[0].kind == Kind::Word ? lower_case(items[0].text) : "";
}

std::string Sexpr::place() const { return printable(*file) + ":" + std::to_string(line); }

void Sexpr::fail(std::string_view cause) const { fail_at(*file, line, cause); }

const std::string& Sexpr::word() const {
  if (kind != Kind::Word) fail("expected a name here");
  return text;
}

const std::vector<Sexpr>& Sexpr::list() const {
  if (!is_list()) fail("expected a list in parentheses, not " + in_quotes(text));
  return items;
}

void Sexpr::expect_items(std::size_t least, std::size_t most, std::string_view shape) const {
  if (!is_list() || items.size() < least || items.size() > most) {
    fail("expected " + std::string(shape));
  }
}

std::string sexpr_text(const Sexpr& form, std::size_t indent) {
  constexpr std::size_t line_width = 84;
  if (form.kind == Sexpr::Kind::String) return '"' + ascii_escaped(form.text) + '"';
  if (!form.is_list()) return ascii_escaped(form.text);
  std::vector<std::string> parts;
  std::size_t length = indent;
  for (const Sexpr& item : form.items)
    length += 1 + parts.emplace_back(sexpr_text(item, indent + 2)).size();
  std::string text = "(";
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool breaks = length > line_width && (form.items[i].is_list() || i > 1);
    if (i > 0) text += breaks ? "\n" + std::string(indent + 2, ' ') : " ";
    text += parts[i];
  }
  return text + ")";
}

std::vector<Sexpr> read_sexprs(std::string_view bytes, const std::string& file) {
  const std::string text = plain_text(bytes, file);
  const auto name = std::make_shared<const std::string>(file);
  std::vector<Sexpr> open(1);
  std::size_t line = 1;
  std::size_t count = 0;
  const auto item = [&](Sexpr::Kind kind, std::string content) {
    sexpr_items.check(++count);
    return Sexpr{kind, std::move(content), {}, name, line};
  };
  const auto until = [&](const char* stops, std::size_t from) {
    return std::min(text.find_first_of(stops, from), text.size());
  };
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    if (text[at] == '\n') {
      ++line;
    } else if (text[at] == ';') {
      end = until("\n", at);
    } else if (text[at] == '(') {
      nesting.check(open.size());
      open.push_back(item(Sexpr::Kind::List, ""));
    } else if (text[at] == ')') {
      if (open.size() == 1) fail_at(file, line, "this ')' closes nothing");
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    } else if (text[at] == '"') {
      end = until("\"\n", at + 1);
      if (text[end++] != '"') fail_at(file, line, "this string is never closed");
      open.back().items.push_back(item(Sexpr::Kind::String, text.substr(at + 1, end - at - 2)));
    } else if (text[at] != ' ' && text[at] != '\t' && text[at] != '\f') {
      end = until(" \t\f\n();\"", at + 1);
      open.back().items.push_back(item(Sexpr::Kind::Word, text.substr(at, end - at)));
    }
  }
  if (open.size() > 1) open[1].fail("this '(' is never closed");
  return std::move(open[0].items);
}

}  // namespace winproof

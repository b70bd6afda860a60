#include "trusted/games/heaps/heap_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using Take = HeapRules::Take;

constexpr Limit code_length{"digits in an octal code", 4096};
constexpr Limit subtraction_entries{"entries in a subtraction set", 1U << 15U};

// Without the brackets that people put around a list.
std::string_view unbracketed(std::string_view text) {
  text = trim(text);
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (text.starts_with(pair[0]) && text.ends_with(pair[1]))
      return text.substr(1, text.size() - 2);
  }
  return text;
}

std::vector<std::string> list_items(std::string_view text, std::string_view what) {
  std::vector<std::string> items;
  const std::string_view list = unbracketed(text);
  for (std::size_t from = 0; from <= list.size();) {
    const std::size_t comma = std::min(list.find(',', from), list.size());
    const std::vector<std::string> words = split_words(list.substr(from, comma - from), " \t;");
    if (words.empty()) throw BadInput(fmt::format("{} {} lacks a number", what, in_quotes(text)));
    items.insert(items.end(), words.begin(), words.end());
    from = comma + 1;
  }
  return items;
}

int octal_digit(const Take& take) {
  return (take.leave_none ? 1 : 0) + (take.leave_one ? 2 : 0) + (take.leave_two ? 4 : 0);
}

// Takes come in rising order. Neighbours of one kind merge, so equal games get equal rules.
void add_take(HeapRules& rules, const Take& take) {
  Take* last = rules.takes.empty() ? nullptr : &rules.takes.back();
  if (last != nullptr && octal_digit(*last) == octal_digit(take) && take.least - 1 <= last->most) {
    last->most = std::max(last->most, take.most);
  } else if (octal_digit(take) != 0) {
    rules.takes.push_back(take);
  }
}

HeapRules subtraction_rules(const std::string& set) {
  if (trim(unbracketed(set)).empty()) {
    throw BadInput("the set of moves is empty; write it as in subtract:1,2,3 or subtract:1-3");
  }
  std::vector<Take> takes;
  for (const std::string& item : list_items(set, "the set of moves")) {
    const std::size_t dash = item.find('-');
    const auto least = parse_number(item.substr(0, dash));
    const auto most = dash == std::string::npos ? least : parse_number(item.substr(dash + 1));
    if (!least || !most || *least == 0) {
      throw BadInput("a move takes a whole number of tokens from 1 to 2^64 - 1, not " +
                     in_quotes(item));
    }
    if (*most < *least) throw BadInput("the range of moves " + in_quotes(item) + " is empty");
    takes.push_back({*least, *most});
  }
  std::ranges::sort(takes, {}, &Take::least);
  HeapRules rules;
  for (const Take& take : takes) add_take(rules, take);
  subtraction_entries.check(rules.takes.size());
  return rules;
}

HeapRules octal_rules(const std::string& code) {
  const auto fail = [&](std::string_view cause) {
    throw BadInput(fmt::format("bad octal code {}: {}", in_quotes(code), cause));
  };
  const std::size_t point = code.find('.');
  if (point == std::string::npos) fail("it needs a point, as in octal:0.77");
  const std::string lead = code.substr(0, point);
  if (!lead.empty() && lead != "0" && lead != "4") fail("the leading digit must be 0 or 4");
  const std::string digits = (lead.empty() ? "0" : lead) + code.substr(point + 1);
  code_length.check(digits.size() - 1);
  HeapRules rules;
  for (std::size_t count = 0; count < digits.size(); ++count) {
    if (digits[count] < '0' || digits[count] > '7') fail("its digits must be 0 to 7");
    const auto digit = static_cast<unsigned>(digits[count] - '0');
    add_take(rules, {count, count, (digit & 1U) != 0, (digit & 2U) != 0, (digit & 4U) != 0});
  }
  if (rules.takes.empty()) fail("the set of moves is empty");
  return rules;
}

}  // namespace

Heaps parse_heaps(std::string_view text) {
  Heaps heaps;
  for (const std::string& item : list_items(text, "the list of heaps")) {
    const std::optional<Word> size = parse_number(item);
    if (item.starts_with('-')) throw BadInput("a heap cannot be negative: " + in_quotes(item));
    if (!size)
      throw BadInput("a heap is a whole number from 0 to 2^64 - 1, not " + in_quotes(item));
    heaps.push_back(*size);
  }
  heap_count_limit.check(heaps.size());
  return heaps;
}

void refuse_thousands_separator(std::string_view list) {
  const auto is_digit = [&](std::size_t at) {
    return at < list.size() && std::isdigit(static_cast<unsigned char>(list[at])) != 0;
  };
  for (std::size_t at = list.find(",0"); at != std::string_view::npos;
       at = list.find(",0", at + 1)) {
    if (!is_digit(at - 1) || !is_digit(at + 2) || !is_digit(at + 3) || is_digit(at + 4)) continue;
    throw BadInput(in_quotes(list) +
                   " is ambiguous: a comma separates numbers here, so write each one without a "
                   "thousands separator or leading zeros");
  }
}

HeapRules read_heap_rules(const GameSource& source) {
  HeapRules rules;
  if (source.family == "subtract") {
    rules = subtraction_rules(source.argument);
  } else if (source.family == "octal") {
    rules = octal_rules(source.argument);
  } else if (!source.argument.empty()) {
    throw BadInput(source.family + " takes nothing after a colon; give the heaps by --heaps");
  } else if (source.family == "grundy") {
    rules = {.takes = {{0, 0, false, false, true}}, .unequal = true};
  } else {
    rules = {.takes = {{1, ~Word{0}}}, .diagonal = source.family == "wythoff"};
  }
  rules.misere = source.options.contains("misere");
  return rules;
}

std::string heap_game_name(const HeapRules& rules) {
  if (rules.diagonal) return "Wythoff's game";
  if (rules.unequal) return "Grundy's game";
  if (rules.is_nim()) return "Nim";
  if (std::ranges::all_of(rules.takes, [](const Take& take) { return octal_digit(take) == 3; })) {
    std::vector<std::string> items;
    for (const Take& take : rules.takes) {
      items.push_back(take.least == take.most ? std::to_string(take.least)
                                              : fmt::format("{}-{}", take.least, take.most));
    }
    return fmt::format("The subtraction game subtract:{}", fmt::join(items, ","));
  }
  std::string digits;
  for (const Take& take : rules.takes) {
    digits.resize(take.least, '0');
    digits.resize(take.most + 1, static_cast<char>('0' + octal_digit(take)));
  }
  if (digits.size() == 1) digits += '0';
  return "The octal game " + digits.insert(1, ".");
}

}  // namespace winproof

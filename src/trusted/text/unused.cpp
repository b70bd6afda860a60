#include "trusted/text/unused.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "trusted/text/text.hpp"

namespace winproof {

std::string reason_name(Unused::Reason reason) {
  static constexpr std::array names{"title", "header", "comment", "comment at the end", "no claim"};
  return names.at(static_cast<std::size_t>(reason));
}

void Unused::add_line(std::uint32_t line, Reason reason) {
  if (!lines_.empty() && lines_.back().reason == reason && lines_.back().last + 1 == line) {
    lines_.back().last = line;
  } else {
    lines_.push_back({line, line, reason});
  }
}

std::vector<Unused::Lines> Unused::lines() const {
  std::vector<Lines> sorted = lines_;
  std::ranges::stable_sort(sorted, {}, &Lines::first);
  return sorted;
}

std::vector<std::string> Unused::summary() const {
  std::map<Reason, std::string> ranges;
  for (const auto& [first, last, reason] : lines()) {
    std::string& text = ranges[reason];
    text += fmt::format("{}{}", text.empty() ? "" : ", ", first);
    if (last != first) text += fmt::format("-{}", last);
  }
  std::vector<std::string> summary;
  std::string titles;
  for (const std::string& title : columns_)
    titles += (titles.empty() ? "" : ", ") + in_quotes(title);
  if (!titles.empty()) summary.push_back((columns_.size() == 1 ? "column " : "columns ") + titles);
  for (const auto& [reason, text] : ranges) {
    summary.push_back(fmt::format("{} {} ({})", parse_number(text) ? "line" : "lines", text,
                                  reason_name(reason)));
  }
  return summary;
}

}  // namespace winproof

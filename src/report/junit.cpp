#include "report/junit.hpp"

#include <fmt/core.h>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

std::string junit_attribute(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text, 2000)) {
    const bool special = letter == '&' || letter == '<' || letter == '>' || letter == '"';
    escaped += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace

void JunitReport::add(std::string_view name, std::string_view failure) {
  ++tests_;
  cases_ += R"(    <testcase classname="winproof" name=")" + junit_attribute(name);
  if (failure.empty()) {
    cases_ += "\"/>\n";
    return;
  }
  ++failures_;
  cases_ += "\"><failure message=\"" + junit_attribute(failure) + "\"/></testcase>\n";
}

std::string JunitReport::xml() const {
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="0")", tests_, failures_);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
      "  <testsuite name=\"{1}\" {0}>\n{2}  </testsuite>\n</testsuites>\n",
      counts, junit_attribute(suite_), cases_);
}

}  // namespace winproof

// What `solve --checkpoint`, `split`, `work` and `merge` share.
#pragma once

#include <cstdio>

#include "cli/command.hpp"
#include "solve/parts/session.hpp"

namespace winproof {

inline OptionList interval_options() {
  return {{"interval", "SECONDS", "How often to save progress (default 60)"}};
}

// A warning goes to standard error at once, since the answer may be days away, and into the JSON.
class Warnings {
 public:
  parts::Warn sink() {
    return [this](const std::string& text) {
      std::fprintf(stderr, "Warning: %s\n", text.c_str());
      texts_.push_back(text);
    };
  }

  Answer added_to(Answer answer) const {
    if (!texts_.empty()) answer.keys["warnings"] = texts_;
    return answer;
  }

 private:
  std::vector<std::string> texts_;
};

inline parts::SessionOptions session_options(const Arguments& arguments, Warnings& warnings) {
  return {arguments.seconds("interval").value_or(60), warnings.sink()};
}

}  // namespace winproof

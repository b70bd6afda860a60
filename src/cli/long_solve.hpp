// What `solve --checkpoint`, `split`, `work` and `merge` share.
#pragma once

#include <cstdio>

#include "cli/command.hpp"
#include "solve/solve.hpp"

namespace winproof {

inline OptionList interval_options() {
  return {{"interval", "SECONDS", "How often to save progress (default 60)"}};
}

// A warning goes to standard error at once, since the answer may be days away, and into the JSON.
class Warnings {
 public:
  Warn sink() {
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

inline Saving chosen_saving(const Arguments& arguments, Warnings& warnings) {
  return {arguments.seconds("interval").value_or(Saving().interval_seconds), warnings.sink()};
}

}  // namespace winproof

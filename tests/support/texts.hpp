// Long inputs.
#pragma once

#include <string>

namespace winproof::testing {

inline std::string repeated(const std::string& part, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

// The numbers from 0 to below `count`, each between two texts.
inline std::string numbered(const std::string& before, int count, const std::string& after) {
  std::string text;
  for (int i = 0; i < count; ++i) text += before + std::to_string(i) + after;
  return text;
}

}  // namespace winproof::testing

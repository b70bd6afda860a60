#include "cli/results.hpp"

#include <algorithm>

namespace winproof {

std::vector<std::pair<std::string, Result>> all_results() {
  std::vector<ResultGroup> groups = registry<ResultGroup>();
  std::ranges::sort(groups, {}, &ResultGroup::order);
  std::vector<std::pair<std::string, Result>> results;
  for (const ResultGroup& group : groups) {
    for (const Result& result : group.results()) results.emplace_back(group.title, result);
  }
  return results;
}

}  // namespace winproof

// A strategy as the JSON that a page plays from. web/types.ts describes it.
#pragma once

#include <string>
#include <vector>

#include "report/strategy_tree.hpp"

namespace winproof::report {

struct StrategyData {
  std::string json;  // safe inside a script element
  bool cut = false;
};

// Explicit moves, zone lines and regions each count towards `most_entries`.
StrategyData strategy_data(const CertifiedPlay& play, const std::vector<Start>& starts,
                           std::size_t most_entries, const Budget& budget);

}  // namespace winproof::report

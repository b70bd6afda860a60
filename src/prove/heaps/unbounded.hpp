// Closed forms over unbounded integers, by Z3. Nothing here is certified.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trusted/check/budget.hpp"
#include "trusted/games/heaps/closed_form_text.hpp"

namespace winproof {

struct UnboundedVerdict {
  std::vector<std::string> counterexample;  // the least heaps, in decimal; empty if the form holds
};

// For moves that shrink one heap. Null if integer arithmetic cannot state the form, as with the XOR
// of two heaps, or if Z3 does not decide it soon.
std::optional<UnboundedVerdict> judge_unbounded(const HeapRules& rules, const ClosedForm& form,
                                                const Budget& budget);

}  // namespace winproof

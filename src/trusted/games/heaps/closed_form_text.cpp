#include "trusted/games/heaps/closed_form_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace winproof {

std::string closed_form_text(const ClosedForm& form, std::string range) {
  std::vector<std::string> names;
  while (names.size() < form.heap_count) names.push_back(fmt::format("h{}", names.size() + 1));
  if (range.empty())
    range = form.largest == ~Word{0} ? "below 2^64" : fmt::format("up to {}", form.largest);
  return fmt::format("For all heaps {} {}, {} {}.", fmt::join(names, ", "), range,
                     form.gives_nim_values ? "the nim value is"
                                           : "the player to move loses (a P-position) exactly when",
                     expression_text(form.expression));
}

}  // namespace winproof

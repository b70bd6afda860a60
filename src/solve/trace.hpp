// Shows the rounds in which the positions of an impartial game are labelled.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"

namespace winproof {

struct Tracing {
  // Follow the algorithm with its misprinted step 3, and let the checker judge those labels.
  bool as_printed = false;
  std::function<void(const std::vector<std::string>& p_positions,
                     const std::vector<std::string>& n_positions)>
      on_round;
};

// Over every position that the roots lead to. Labels as printed go into the certificate. Throws
// BadInput unless the writer's game is impartial.
void trace_labelling(std::span<const Position> roots, const Tracing& tracing, const Budget& budget,
                     CertificateWriter& writer);

}  // namespace winproof

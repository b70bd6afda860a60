// The labelling algorithm of Freddy Reiber's "Impartial Games and How to Solve Them", in rounds.
#pragma once

#include <span>
#include <string>

#include "search/impartial/labeller.hpp"

namespace winproof {

// Step 3 should label P the positions whose moves all reach N. As printed it says "all reach P".
enum class StepThree : std::uint8_t { Corrected, AsPrinted };

struct Round {
  std::vector<std::string> p_positions;  // by step 1 in the first round, and by step 3 later
  std::vector<std::string> n_positions;  // by step 2
};

struct Rounds {
  std::vector<Round> rounds;
  LabelStrategies strategies;  // the final labels, right or wrong
};

// Over every position that play from the roots can reach.
Rounds label_in_rounds(const ImpartialRuleset& ruleset, std::span<const Position> roots,
                       StepThree step_three, const Budget& budget);

}  // namespace winproof

// What a result rests on, in words.
#pragma once

#include <string>
#include <vector>

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

std::vector<std::string> rests_on_texts(const Ruleset& ruleset, const Bases& bases);

}  // namespace winproof

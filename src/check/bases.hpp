// What a result rests on, in words.
#pragma once

#include <string>
#include <vector>

#include "kernel/theorem.hpp"
#include "rules/ruleset.hpp"

namespace winproof {

std::vector<std::string> rests_on_texts(const Ruleset& ruleset, const Bases& bases);

}  // namespace winproof

// A closed form in words.
#pragma once

#include <string>

#include "trusted/games/heaps/expression.hpp"
#include "trusted/kernel/heaps/closed_form.hpp"

namespace winproof {

// One sentence. `range` replaces the words for the largest heap, if it is given.
std::string closed_form_text(const ClosedForm& form, std::string range = {});

}  // namespace winproof

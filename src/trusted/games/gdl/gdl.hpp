// Games in the Game Description Language, for two roles that take turns.
#pragma once

#include <optional>

#include "trusted/games/families.hpp"

namespace winproof {

Family gdl_family();

}  // namespace winproof

#include "rules/families.hpp"

namespace winproof {

std::vector<Family> impartial_families() { return {}; }

}  // namespace winproof

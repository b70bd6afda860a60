#include "rules/families.hpp"

namespace winproof {

std::vector<Family> language_families() { return {}; }

}  // namespace winproof

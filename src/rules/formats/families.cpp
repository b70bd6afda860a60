#include "rules/families.hpp"

namespace winproof {

std::vector<Family> format_families() { return {}; }

}  // namespace winproof

// The syntax of the Smart Game Format, whatever the game.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace winproof {

struct SgfProperty {
  std::string name;                 // in capitals
  std::vector<std::string> values;  // one or more, without escapes
  std::size_t line = 0;
};
using SgfNode = std::vector<SgfProperty>;

// The nodes met by taking the first variation at each branch; there is at least one. Throws
// BadInput for a syntax error in any variation, and for a file of several games.
std::vector<SgfNode> read_sgf_main_line(std::string_view bytes, const std::string& file);

}  // namespace winproof

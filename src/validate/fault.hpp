// Where a claimed strategy breaks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "trusted/kernel/core/game.hpp"

namespace winproof {

struct Fault {
  enum class Kind : std::uint8_t { UnansweredReply, IllegalMove, LostEnding, Resignation };

  Kind kind = Kind::UnansweredReply;
  std::string message;
  std::vector<std::string> line;  // the moves from the claim's position to `position`
  Position position;
  bool is_play = true;  // false if `line` has a `*`, so that only `position` can be set up
  std::string illegal_move = {};
  std::size_t file_line = 0;  // 0 if no file is at fault
};

inline std::string fault_name(Fault::Kind kind) {
  constexpr std::array names{"unanswered reply", "illegal move", "lost ending", "resignation"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace winproof

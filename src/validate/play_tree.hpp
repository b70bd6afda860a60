// Reads a .strategy file, one play a line, as a tree. docs/validate.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "validate/plan.hpp"

namespace winproof {

inline constexpr std::string_view strategy_header = "# winproof-strategy ";
inline constexpr std::string_view strategy_version = "1";

// The plays of one player's strategy.
struct StrategyText {
  struct Line {
    std::string_view text;
    std::uint32_t number;
  };

  std::optional<Player> player;  // if the file says
  bool draw_suffices = false;
  std::vector<Line> lines = {};
};

// One strategy, or for a draw one for each player. They point into `text`. Throws BadInput.
std::vector<StrategyText> split_strategies(std::string_view text, const std::string& file);

// In breadth-first order, so that the first fault of a kind has the shortest line of play.
struct PlayTree {
  struct Branch {
    std::uint32_t parent = 0;
    Move move = 0;  // from the parent; may be other_replies
    Arena::Node node = 0;
    std::uint32_t file_line = 0;  // the first that comes this way
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    bool transposes = false;  // a line ends here with `=`
  };
  struct Illegal {
    std::string word;
    std::string objection;
    std::uint32_t file_line;
  };

  std::span<const Branch> children(std::size_t branch) const {
    return std::span(branches).subspan(branches[branch].first_child, branches[branch].children);
  }

  std::vector<Branch> branches;
  std::map<std::size_t, Illegal> illegal;  // the first at each branch
};

PlayTree read_play_tree(Arena& arena, Arena::Node root, std::vector<StrategyText::Line> lines,
                        const Budget& budget);

// The legal moves at a branch that none of its children names.
std::vector<Move> unlisted_moves(Arena& arena, const PlayTree& tree, std::size_t branch);

}  // namespace winproof

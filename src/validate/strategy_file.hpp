// Reads a .strategy file, one play a line, as trees. docs/validate.md gives the format.
#pragma once

#include <map>

#include "play/notation.hpp"
#include "play/play_graph.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/text/input/source.hpp"
#include "trusted/text/unused.hpp"

namespace winproof {

inline constexpr std::string_view strategy_header = "# winproof-strategy ";
inline constexpr std::string_view strategy_version = "1";

// The plays of one player's strategy, in breadth-first order, so that the first fault of a kind has
// the shortest line of play. Edges are in the order of their moves.
struct PlayTree {
  struct Origin {
    PlayGraph::Vertex parent = 0;
    Move move = 0;                // from the parent; may be other_replies
    std::uint32_t file_line = 0;  // the first that comes this way
    bool transposes = false;      // a line ends here with `=`
  };
  struct Illegal {
    std::string word;
    std::string objection;
    std::uint32_t file_line;
  };

  std::optional<Player> player;  // if the file says
  bool draw_suffices = false;
  PlayGraph plays = {};
  std::vector<Origin> origins = {};                   // one for each vertex
  std::map<PlayGraph::Vertex, Illegal> illegal = {};  // the first at each vertex
};

struct StrategyFile {
  std::vector<PlayTree> trees;  // one, or for a draw one for each player
  Unused unused;
};

// Throws BadInput for a mistake of syntax. An illegal move is left for the judge.
StrategyFile read_strategy_file(const InputFile& file, Evaluator& evaluator, PositionId root,
                                const Budget& budget);

// The legal moves at a position that none of the edges names.
std::vector<Move> unlisted_moves(Evaluator& evaluator, PositionId id,
                                 std::span<const PlayGraph::Edge> edges);

}  // namespace winproof

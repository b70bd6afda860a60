#include "validate/play_tree.hpp"

#include <algorithm>
#include <deque>

#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"

namespace winproof {
namespace {

using StrategyLines = std::vector<StrategyText::Line>;

// `# wins: first`, `# draws: second` and so on.
std::optional<StrategyText> strategy_heading(std::string_view comment) {
  const std::vector<std::string> words = split_words(lower_case(comment), "#: \t");
  if (words.size() != 2 || (words[0] != "wins" && words[0] != "draws")) return std::nullopt;
  if (words[1] != "first" && words[1] != "second") return std::nullopt;
  return StrategyText{words[1] == "first" ? Player::First : Player::Second, words[0] == "draws"};
}

class PlayTreeReader {
 public:
  PlayTreeReader(Arena& arena, Arena::Node root, StrategyLines lines) : arena_(arena) {
    const MoveReader reader(arena, root);
    while (lines.size() > 1) {
      std::string_view first = lines[0].text;
      const std::string_view word = reader.take(first);
      if (!looks_like_title(lines[0].text) || reader.find(word) || lines[0].number > 5) break;
      lines.erase(lines.begin());
    }
    tree.branches.push_back({.node = root, .file_line = lines.empty() ? 1 : lines[0].number});
    waiting_.push_back(std::move(lines));
  }

  // Shares the lines that reach the branch among its children.
  void expand(std::uint32_t branch) {
    const StrategyLines lines = std::move(waiting_.front());
    waiting_.pop_front();
    tree.branches[branch].first_child = static_cast<std::uint32_t>(tree.branches.size());
    if (std::ranges::all_of(lines, [](const auto& line) { return line.text.empty(); })) return;
    const Arena::Node node = tree.branches[branch].node;
    const MoveReader reader(arena_, node);
    const bool takes_star = arena_.is_connection_game() && !arena_.is_over(node);
    std::map<Move, StrategyLines> shares;
    for (StrategyText::Line line : lines) {
      const std::string_view word = reader.take(line.text);
      if (word.empty()) continue;
      if (const auto move = word == "*" && takes_star ? other_replies : reader.find(word)) {
        shares[*move].push_back(line);
      } else if (word == "=" && take_word(line.text).empty()) {
        tree.branches[branch].transposes = true;
      } else if (!tree.illegal.contains(branch)) {
        tree.illegal[branch] = {std::string(word), reader.objection(word), line.number};
      }
    }
    for (auto& [move, share] : shares) add_child(branch, move, std::move(share));
  }

  PlayTree tree;

 private:
  // other_replies is the largest move, so its siblings are in place before it.
  void add_child(std::uint32_t branch, Move move, StrategyLines lines) {
    const Arena::Node node = tree.branches[branch].node;
    Arena::Node child = 0;
    if (move == other_replies) {
      const std::vector<Move> cells = unlisted_moves(arena_, tree, branch);
      if (cells.empty()) return;
      child = arena_.take_all(node, cells);
    } else {
      child = arena_.play(node, move);
    }
    tree.branches.push_back({branch, move, child, lines[0].number});
    ++tree.branches[branch].children;
    waiting_.push_back(std::move(lines));
  }

  Arena& arena_;
  std::deque<StrategyLines> waiting_;  // for each branch that is not yet expanded
};

}  // namespace

std::vector<StrategyText> split_strategies(std::string_view text, const std::string& file) {
  std::vector<StrategyText> parts(1);
  std::uint32_t number = 0;
  for (const std::string_view raw : split_lines(text)) {
    const std::string_view line = trim(raw);
    std::string_view rest = line;
    ++number;
    if (line.find('\0') != std::string_view::npos) fail_at(file, number, "this is not a text file");
    if (!take_word(rest).empty()) {
      parts.back().lines.push_back({line, number});
    } else if (line.starts_with(strategy_header)) {
      rest = line.substr(strategy_header.size());
      if (take_word(rest) == strategy_version) continue;
      fail_at(file, number, "this version of the strategy format is unknown");
    } else if (auto heading = line.starts_with('#') ? strategy_heading(line) : std::nullopt) {
      if (parts.back().player) {
        parts.push_back(*heading);
      } else {
        heading->lines = std::move(parts.back().lines);
        parts.back() = *heading;
      }
    }
  }
  const bool win = parts.size() == 1 && !parts[0].draw_suffices;
  const bool draw = parts.size() == 2 && parts[0].draw_suffices && parts[1].draw_suffices &&
                    parts[0].player != parts[1].player;
  if (!win && !draw) {
    fail_at(file, number,
            "a file holds one winning strategy, or for a draw both `# draws: first` and "
            "`# draws: second`, each with its plays");
  }
  return parts;
}

PlayTree read_play_tree(Arena& arena, Arena::Node root, std::vector<StrategyText::Line> lines,
                        const Budget& budget) {
  PlayTreeReader reader(arena, root, std::move(lines));
  for (std::uint32_t branch = 0; branch < reader.tree.branches.size(); ++branch) {
    budget.poll();
    reader.expand(branch);
  }
  return std::move(reader.tree);
}

std::vector<Move> unlisted_moves(Arena& arena, const PlayTree& tree, std::size_t branch) {
  std::vector<Move> moves;
  for (const Move move : arena.legal(tree.branches[branch].node)) {
    if (!std::ranges::binary_search(tree.children(branch), move, {}, &PlayTree::Branch::move)) {
      moves.push_back(move);
    }
  }
  return moves;
}

}  // namespace winproof

#include "validate/strategy_file.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "trusted/text/rows.hpp"
#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"
#include "validate/explicit_strategy.hpp"

namespace winproof {
namespace {

constexpr Limit strategy_bytes{"bytes in a .strategy file", 1U << 30U};

struct PlayLine {
  std::string_view rest;
  std::uint32_t number;
};
using PlayLines = std::vector<PlayLine>;

struct StrategyPart {
  PlayTree tree;
  PlayLines lines = {};
};

// Sorts the lines of the file under their headings.
class PartReader {
 public:
  PartReader(const InputFile& file, Notation& notation, Evaluator& evaluator, PositionId root)
      : ruleset_(evaluator.ruleset()),
        rows_(file.open(), file.name,
              {.might_be_data =
                   [&](const Row& row) {
                     return might_be_moves(row.text, [&](std::string_view word) {
                       return looks_like_move(notation, evaluator, root, word);
                     });
                   },
               .directive = [this](const Row& row) { return read_directive(row); },
               .has_fields = false}) {
    std::size_t bytes = 0;
    for (Row row; rows_.read(row); last_line_ = row.line) {
      strategy_bytes.check(bytes += row.text.size());
      parts.back().lines.push_back({texts_.emplace_back(std::move(row.text)), row.line});
    }
    const bool win = parts.size() == 1 && !parts[0].tree.draw_suffices;
    const bool draw = parts.size() == 2 && parts[0].tree.draw_suffices &&
                      parts[1].tree.draw_suffices && parts[0].tree.player != parts[1].tree.player;
    if (win || draw) return;
    rows_.fail(last_line_,
               "a file holds one winning strategy, or for a draw both `# draws: first` and "
               "`# draws: second`, each with its plays");
  }

  const Unused& unused() const { return rows_.unused(); }

  std::vector<StrategyPart> parts{1};

 private:
  // The version, or a heading such as `# wins: first` or `# draws: White`.
  bool read_directive(const Row& row) {
    last_line_ = row.line;
    const std::string comment = lower_case(trim(std::string_view(row.text).substr(1)));
    const std::vector<std::string> words = split_words(comment, ": \t,;\"");
    if (words.size() < 2) return false;
    if (words[0] == "winproof-strategy") {
      if (words[1] == strategy_version) return true;
      rows_.fail(row.line, "this version of the strategy format is unknown");
    }
    if (words[0] != "wins" && words[0] != "draws" && words[0] != "winner") return false;
    const std::optional<Player> player = ruleset_.find_player(words[1]);
    const bool has_colon = trim(std::string_view(comment).substr(words[0].size())).starts_with(':');
    if (!has_colon && (!player || words.size() > 2)) return false;
    if (!player) {
      rows_.fail(row.line, "a heading names first, second or a player of this game, not " +
                               in_quotes(words[1]));
    }
    if (parts.back().tree.player) parts.emplace_back();
    parts.back().tree.player = player;
    parts.back().tree.draw_suffices = words[0] == "draws";
    return true;
  }

  const Ruleset& ruleset_;
  std::deque<std::string> texts_;
  std::uint32_t last_line_ = 1;
  RowReader rows_;
};

// Grows the tree a level at a time, so that the evaluator gets whole batches.
class TreeReader {
 public:
  TreeReader(const std::string& file, Notation& notation, Evaluator& evaluator, StrategyPart part)
      : file_(file), notation_(notation), evaluator_(evaluator), tree_(std::move(part.tree)) {
    tree_.origins.push_back({.file_line = part.lines.empty() ? 1 : part.lines[0].number});
    waiting_.push_back(std::move(part.lines));
  }

  PlayTree read(PositionId root, const Budget& budget) {
    tree_.plays.add(root);
    for (Vertex first = 0; first < tree_.plays.size();) {
      budget.poll();
      const auto end =
          static_cast<Vertex>(std::min(first + Evaluator::batch_size, tree_.plays.size()));
      expand(std::exchange(first, end), end);
    }
    return std::move(tree_);
  }

 private:
  using Vertex = PlayGraph::Vertex;
  using Shares = std::vector<std::pair<Move, PlayLines>>;

  void expand(Vertex first, Vertex end) {
    std::vector<PositionId> ids;
    for (Vertex vertex = first; vertex < end; ++vertex) ids.push_back(tree_.plays.position(vertex));
    evaluator_.list_moves(ids);
    std::vector<Shares> shares;
    std::vector<Evaluator::Step> steps;
    for (Vertex vertex = first; vertex < end; ++vertex, waiting_.pop_front()) {
      for (const auto& share : shares.emplace_back(share_lines(vertex, waiting_.front()))) {
        if (share.first != other_replies) steps.push_back({ids[vertex - first], share.first});
      }
    }
    const std::vector<PositionId> children = evaluator_.play(steps);
    auto child = children.begin();
    std::vector<PlayGraph::Edge> edges;
    for (Vertex vertex = first; vertex < end; ++vertex, edges.clear()) {
      const PositionId id = ids[vertex - first];
      // other_replies is the largest move, so its siblings are in place before it.
      for (auto& [move, lines] : shares[vertex - first]) {
        const auto rest =
            move == other_replies ? unlisted_moves(evaluator_, id, edges) : std::vector<Move>();
        if (move == other_replies && rest.empty()) continue;
        edges.push_back(
            {move, tree_.plays.add(rest.empty() ? *child++ : take_all(evaluator_, id, rest))});
        tree_.origins.push_back({vertex, move, lines[0].number});
        waiting_.push_back(std::move(lines));
      }
      tree_.plays.expand(vertex, edges);
    }
  }

  // Shares the lines that reach a vertex among its moves.
  Shares share_lines(Vertex vertex, const PlayLines& lines) {
    const PositionId id = tree_.plays.position(vertex);
    const bool commas_join = notation_.names_have_commas(id);
    Shares shares;
    std::string_view previous;
    std::optional<Move> move;
    for (PlayLine line : lines) {
      const std::string_view word = take_word(line.rest, commas_join);
      if (word.empty()) continue;
      if (word != std::exchange(previous, word)) move = find_move(id, word);
      if (!move) {
        read_other_word(vertex, word, line);
        continue;
      }
      auto share = std::ranges::lower_bound(shares, *move, {}, &Shares::value_type::first);
      if (share == shares.end() || share->first != *move) share = shares.insert(share, {*move, {}});
      share->second.push_back(line);
    }
    return shares;
  }

  std::optional<Move> find_move(PositionId id, std::string_view word) {
    if (word == "=") return std::nullopt;
    const bool star = word == "*" && evaluator_.is_connection_game() && !evaluator_.is_over(id);
    return star ? other_replies : notation_.find(id, word);
  }

  void read_other_word(Vertex vertex, std::string_view word, PlayLine line) {
    const PositionId id = tree_.plays.position(vertex);
    if (word == "=") {
      if (!take_word(line.rest).empty()) fail_at(file_, line.number, "`=` must end its line");
      tree_.origins[vertex].transposes = true;
      return;
    }
    if (word == "*" && !evaluator_.is_connection_game()) {
      fail_at(file_, line.number, "`*` stands for other replies only in a connection game");
    }
    // The rest of the line is never played, but a mistake in it is one all the same.
    for (std::string_view next = word; !next.empty();
         next = take_word(line.rest, notation_.names_have_commas(id))) {
      if (next == "*" || next == "=" || is_move_word(id, next)) continue;
      fail_at(file_, line.number, in_quotes(next) + " is not a move of this game");
    }
    if (!tree_.illegal.contains(vertex)) {
      tree_.illegal[vertex] = {std::string(word), notation_.objection(id, word), line.number};
    }
  }

  bool is_move_word(PositionId id, std::string_view word) {
    if (move_words_.contains(word)) return true;
    const bool is_move = looks_like_move(notation_, evaluator_, id, word) ||
                         looks_like_move(notation_, evaluator_, tree_.plays.position(0), word);
    if (is_move) move_words_.insert(word);
    return is_move;
  }

  const std::string& file_;
  Notation& notation_;
  Evaluator& evaluator_;
  PlayTree tree_;
  std::deque<PlayLines> waiting_;  // for each vertex that is not yet expanded
  std::set<std::string_view> move_words_;
};

}  // namespace

StrategyFile read_strategy_file(const InputFile& file, Evaluator& evaluator, PositionId root,
                                const Budget& budget) {
  Notation notation(evaluator);
  PartReader reader(file, notation, evaluator, root);
  StrategyFile strategies{{}, reader.unused()};
  for (StrategyPart& part : reader.parts) {
    if (part.lines.empty() && !evaluator.is_decided(root)) {
      fail_at(file.name, 1, "there is no play in this file");
    }
    strategies.trees.push_back(
        TreeReader(file.name, notation, evaluator, std::move(part)).read(root, budget));
  }
  return strategies;
}

std::vector<Move> unlisted_moves(Evaluator& evaluator, PositionId id,
                                 std::span<const PlayGraph::Edge> edges) {
  std::vector<Move> moves = evaluator.legal(id);
  std::erase_if(moves, [&](Move move) {
    return std::ranges::binary_search(edges, move, {}, &PlayGraph::Edge::move);
  });
  return moves;
}

}  // namespace winproof

// A graph of moves, read from its lists. Its circuit has gates for every edge.
#include <numeric>

#include "play/batch_rules.hpp"
#include "trusted/games/impartial/move_graph.hpp"

namespace winproof::play {
namespace {

// Positions fit one word. The spare heap is empty in play.
class GraphRules : public BatchRules {
 public:
  explicit GraphRules(const MoveGraphRuleset& game) : game_(game), graph_(game.model()) {}

  std::vector<Assessment> assess(std::span<const Word> positions) const override {
    std::vector<Assessment> all;
    for (const Word word : positions) {
      const Position position = unpacked(word);
      const std::size_t vertex = graph_.vertex_of(position);
      Status status{.valid = vertex < graph_.vertices() && graph_.spare_heap(position) == 0,
                    .mover = ImpartialGame::turn_of(position)};
      status.over = status.valid && graph_.targets(vertex).empty();
      const Player last = graph_.misere() ? status.mover : opponent(status.mover);
      status.won[index_of(last)] = true;
      all.push_back({status, status.over ? std::optional(last) : std::nullopt});
    }
    return all;
  }

  std::vector<std::vector<Move>> legal(std::span<const Word> positions) const override {
    std::vector<std::vector<Move>> lists;
    for (const Word word : positions) {
      auto& moves = lists.emplace_back(graph_.targets(graph_.vertex_of(unpacked(word))).size());
      std::iota(moves.begin(), moves.end(), 0);
    }
    return lists;
  }

  std::vector<Word> next(std::span<const Word> plays) const override {
    std::vector<Word> children;
    for (std::size_t at = 0; at < plays.size(); at += 2) {
      children.push_back(
          game_.after(unpacked(plays[at]), static_cast<Move>(plays[at + 1])).low_word());
    }
    return children;
  }

 private:
  Position unpacked(Word word) const { return Bits::of(graph_.position_width(), word); }

  const MoveGraphRuleset& game_;
  const GraphGame& graph_;
};

}  // namespace

std::unique_ptr<BatchRules> graph_rules(const Description& game) {
  return game.move_graph != nullptr ? std::make_unique<GraphRules>(*game.move_graph) : nullptr;
}

}  // namespace winproof::play

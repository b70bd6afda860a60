#include "trusted/kernel/core/strategy.hpp"

#include <bit>
#include <future>

namespace winproof {
namespace {

constexpr std::size_t nodes_per_batch = 1024;

// Checks one batch of nodes at a time, so that the Machine has full lanes.
struct BatchChecker {
  const Game& game;
  const Machine& machine;
  const StrategyGraph& graph;
  std::span<const Theorem> earlier;
  Bases rests_on = {};
  std::vector<Word> plays = {};           // rows of a position and a move
  std::vector<std::size_t> parents = {};  // the node of each play

  void add_play(std::size_t node, std::size_t move) {
    const auto position = graph.positions->row(node);
    plays.insert(plays.end(), position.begin(), position.end());
    plays.push_back(move);
    parents.push_back(node);
    if (parents.size() == 4 * nodes_per_batch) follow_plays();
  }

  void check_node(std::size_t node, const Status& status, std::span<const Word> legal) {
    require(status.valid, "a strategy lists an invalid position");
    if (status.over) {
      require(meets(status, graph.player, graph.objective), "a strategy lists a bad ending");
    } else if (status.mover == graph.player) {
      const Move move = graph.moves[node];
      require(move < game.move_count() && test_bit(legal, move), "a strategy's move is illegal");
      add_play(node, move);
    } else {
      require(std::ranges::any_of(legal, [](Word word) { return word != 0; }),
              "a strategy reaches a stuck position: not over, but with no legal move");
      for (std::size_t i = 0; i < legal.size(); ++i) {
        for (Word rest = legal[i]; rest != 0; rest &= rest - 1) {
          add_play(node, 64 * i + static_cast<std::size_t>(std::countr_zero(rest)));
        }
      }
    }
  }

  bool proved_earlier(std::span<const Word> position) {
    return std::ranges::any_of(earlier, [&](const Theorem& theorem) {
      const auto* known = theorem.as<Forces>();
      if (known == nullptr || known->player != graph.player) return false;
      if (!known->objective.implies(graph.objective)) return false;
      if (!known->positions->find(position)) return false;
      theorem.cite<Forces>(game, rests_on);
      return true;
    });
  }

  void follow_plays() {
    const std::size_t words = machine.position_words();
    const std::vector<Word> children = machine.next(plays);
    std::vector<Word> unlisted;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      const auto child = std::span(children).subspan(i * words, words);
      const auto node = graph.positions->find(child);
      if (node && *node < parents[i]) continue;
      unlisted.insert(unlisted.end(), child.begin(), child.end());
    }
    const std::vector<Status> statuses = machine.status(unlisted);
    for (std::size_t i = 0; i < statuses.size(); ++i) {
      require(meets(statuses[i], graph.player, graph.objective) ||
                  proved_earlier(std::span(unlisted).subspan(i * words, words)),
              "a move leaves the strategy: it reaches neither an earlier node nor a good ending");
    }
    plays.clear();
    parents.clear();
  }

  // Takes every `stride`-th batch, from batch number `start`.
  Bases run(std::size_t start, std::size_t stride) {
    const std::size_t size = graph.positions->size();
    const std::size_t words = machine.move_words();
    for (std::size_t batch = start; batch * nodes_per_batch < size; batch += stride) {
      const std::size_t first = batch * nodes_per_batch;
      const auto rows = graph.positions->rows(first, std::min(nodes_per_batch, size - first));
      const std::vector<Status> statuses = machine.status(rows);
      const std::vector<Word> legal = machine.legal(rows);
      for (std::size_t i = 0; i < statuses.size(); ++i) {
        check_node(first + i, statuses[i], std::span(legal).subspan(i * words, words));
      }
    }
    follow_plays();
    return rests_on;
  }
};

}  // namespace

bool meets(const Status& status, Player player, const Objective& objective) {
  const std::size_t own = index_of(player);
  const std::size_t other = index_of(opponent(player));
  if (!status.valid || !status.over || (status.won[own] && status.won[other])) return false;
  Objective reached{Objective::Result::NotLose, status.score[own], status.score[other]};
  if (status.won[own]) reached.result = Objective::Result::Win;
  if (status.won[other]) reached.result = Objective::Result::Any;
  return reached.implies(objective);
}

Theorem StrategyRule::prove(const StrategyGraph& graph, std::span<const Theorem> earlier,
                            unsigned threads) const {
  require(graph.positions->position_width() == game_.position_width() &&
              graph.moves.size() == graph.positions->size(),
          "a strategy does not fit the game");
  const std::size_t stride = std::max(threads, 1U);
  std::vector<std::future<Bases>> shares;
  for (std::size_t start = 0; start < stride; ++start) {
    shares.push_back(
        std::async(start == 0 ? std::launch::deferred : std::launch::async, [&, start] {
          return BatchChecker{game_, machine_, graph, earlier}.run(start, stride);
        }));
  }
  Bases rests_on{Basis::StrategyGraph};
  for (auto& share : shares) rests_on.merge(share.get());
  // A copy, so that the caller cannot add to a theorem.
  const auto positions = std::make_shared<const PositionSet>(*graph.positions);
  return {game_, Forces{graph.player, graph.objective, positions}, rests_on};
}

}  // namespace winproof

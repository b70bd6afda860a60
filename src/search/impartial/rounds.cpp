#include "search/impartial/rounds.hpp"

#include <utility>

#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/games/impartial/move_graph.hpp"

namespace winproof {
namespace {

constexpr Limit traced_positions{"positions in a trace", 20000};

enum class Mark : std::uint8_t { None, P, N };

struct TracedPosition {
  Position position;
  std::vector<std::pair<Move, std::size_t>> options = {};
  Mark mark = Mark::None;
};

// Options come before the positions that have them.
std::vector<TracedPosition> reachable_positions(const ImpartialRuleset& ruleset,
                                                std::span<const Position> roots,
                                                const Budget& budget) {
  std::vector<TracedPosition> nodes;
  PositionSet done(ruleset.game().position_width());
  PositionSet met(ruleset.game().position_width());
  std::vector<Position> stack(roots.rbegin(), roots.rend());
  while (!stack.empty()) {
    budget.poll();
    TracedPosition node{ImpartialGame::with_turn(stack.back(), Player::First)};
    met.insert(node.position.words());
    traced_positions.check(met.size());
    const std::size_t height = stack.size();
    if (!done.find(node.position.words())) {
      for (const ImpartialOption& option : impartial_options(describe(ruleset), node.position)) {
        const std::optional<std::size_t> index = done.find(option.position.words());
        index ? void(node.options.emplace_back(option.move, *index))
              : stack.push_back(option.position);
      }
    }
    if (stack.size() > height) continue;
    stack.pop_back();
    if (done.insert(node.position.words())) nodes.push_back(std::move(node));
  }
  return nodes;
}

std::string short_name(const ImpartialRuleset& ruleset, const Position& position) {
  if (const HeapRuleset* heaps = describe(ruleset).heaps)
    return heaps_text(heaps->model().heaps_of(position));
  if (const auto* graph = describe(ruleset).move_graph) {
    return graph->vertex_name(graph->model().vertex_of(position));
  }
  const std::vector<std::string> cells = ruleset.cell_names();
  std::string left;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (position[cell]) left += (left.empty() ? "" : ",") + cells[cell];
  }
  return "{" + left + "}";
}

class RoundLabeller {
 public:
  RoundLabeller(const ImpartialRuleset& ruleset, std::vector<TracedPosition> nodes)
      : ruleset_(ruleset), nodes_(std::move(nodes)) {}

  Rounds run(StepThree step_three, const Budget& budget) {
    const auto is_ending = [](const TracedPosition& node) { return node.options.empty(); };
    const Mark reached = step_three == StepThree::Corrected ? Mark::N : Mark::P;
    std::vector<Round> rounds;
    std::vector<std::string> fresh = mark(ruleset_.misere() ? Mark::N : Mark::P, is_ending);
    if (ruleset_.misere()) rounds.push_back({{}, std::exchange(fresh, {})});
    do {
      budget.poll();
      if (!fresh.empty()) {
        rounds.push_back({fresh, mark(Mark::N, [&](const TracedPosition& node) {
                            return node.mark == Mark::None && count(node, Mark::P) > 0;
                          })});
      }
      fresh = mark(Mark::P, [&](const TracedPosition& node) {
        return node.mark != Mark::P && !is_ending(node) &&
               count(node, reached) == node.options.size();
      });
    } while (!fresh.empty());
    return {rounds, strategies()};
  }

 private:
  std::size_t count(const TracedPosition& node, Mark wanted) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        node.options, [&](const auto& option) { return nodes_[option.second].mark == wanted; }));
  }

  // One step: it chooses all its positions before it marks any.
  std::vector<std::string> mark(Mark label,
                                const std::function<bool(const TracedPosition&)>& chosen) {
    std::vector<TracedPosition*> found;
    for (TracedPosition& node : nodes_) {
      if (chosen(node)) found.push_back(&node);
    }
    std::vector<std::string> names;
    for (TracedPosition* node : found) {
      node->mark = label;
      names.push_back(short_name(ruleset_, node->position));
    }
    return names;
  }

  LabelStrategies strategies() const {
    LabelStrategies result(ruleset_.game());
    for (const TracedPosition& node : nodes_) {
      Move move = 0;
      for (const auto& [number, target] : node.options) {
        if (nodes_[target].mark == Mark::P) move = number;
      }
      for (const Player mover : both_players) {
        result.add(ImpartialGame::with_turn(node.position, mover),
                   node.mark == Mark::P ? opponent(mover) : mover, move);
      }
    }
    return result;
  }

  const ImpartialRuleset& ruleset_;
  std::vector<TracedPosition> nodes_;
};

}  // namespace

Rounds label_in_rounds(const ImpartialRuleset& ruleset, std::span<const Position> roots,
                       StepThree step_three, const Budget& budget) {
  return RoundLabeller(ruleset, reachable_positions(ruleset, roots, budget))
      .run(step_three, budget);
}

}  // namespace winproof

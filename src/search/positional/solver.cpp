#include "search/positional/solver.hpp"

#include <utility>

#include "search/positional/search.hpp"

namespace winproof {
namespace {

template <std::size_t Width>
class PositionalSolverOf final : public PositionalSolver {
 public:
  PositionalSolverOf(const PositionalGame& game, const Budget& budget)
      : game_(game), search_(game, budget) {}

  Player winner(const Position& position) override {
    return search_.winner(search_.solve({game_, position}));
  }

  Move winning_move(const Position& position) override {
    const Race<Width> race(game_, position);
    const auto legal = [&](Move cell) {
      return !position[cell] && !position[game_.cells() + cell] && race.allowed()[cell];
    };
    for (const auto& need : race.needs(race.mover())) {
      for (Move cell = 0; need.count() == 1 && cell < game_.cells(); ++cell) {
        if (need[cell] && legal(cell)) return cell;
      }
    }
    const std::optional<Move> found = search_.move(search_.solve(race));
    if (found && legal(*found)) return *found;
    // The race is already decided, or is won by a pass, so every legal move wins.
    Move cell = 0;
    while (cell + 1 < game_.cells() && !legal(cell)) ++cell;
    return cell;
  }

  std::vector<TimedStrategy> strategies(std::span<const Position> roots) override {
    std::vector<TimedStrategy> found{{Player::First}, {Player::Second}};
    typename positional::Search<Width>::Numbering numbering;
    for (const Position& root : roots) {
      const auto id = search_.solve({game_, root});
      TimedStrategy& strategy = found[index_of(search_.winner(id))];
      strategy.roots.push_back({root, search_.extract(id, strategy, numbering)});
    }
    std::erase_if(found, [](const TimedStrategy& strategy) { return strategy.roots.empty(); });
    return found;
  }

  std::uint64_t nodes() const override { return search_.nodes(); }

 private:
  const PositionalGame& game_;
  positional::Search<Width> search_;
};

}  // namespace

bool PositionalSolver::fits(const PositionalGame& game) {
  return game.cells() <= limits::race_cells.most && game.turns.size() <= limits::race_turns.most;
}

std::unique_ptr<PositionalSolver> PositionalSolver::make(const PositionalGame& game,
                                                         const Budget& budget) {
  return with_race_width(game, [&](auto width) -> std::unique_ptr<PositionalSolver> {
    return std::make_unique<PositionalSolverOf<width>>(game, budget);
  });
}

}  // namespace winproof

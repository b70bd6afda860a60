#include "search/positional/solver.hpp"

#include <utility>

#include "search/positional/search.hpp"
#include "trusted/games/pg/pg.hpp"

namespace winproof {
namespace {

// Where the race is already decided, or is won by a pass, every legal move wins.
Move legal_choice(const PositionalGame& game, const Position& position, std::optional<Move> found) {
  const auto legal = [&](Move cell) {
    return !position[cell] && !position[game.cells() + cell] &&
           (game.first_moves[cell] || game.time(position) > 0);
  };
  if (found && legal(*found)) return *found;
  Move cell = 0;
  while (cell + 1 < game.cells() && !legal(cell)) ++cell;
  return cell;
}

template <std::size_t Width>
PositionalResult solve_races(const Game& game, const PositionalGame& positional,
                             const Position& position, bool all_moves, const Budget& budget) {
  positional::Search<Width> search(positional, budget);
  std::array<TimedStrategy, 2> strategies;
  strategies[1].player = Player::Second;
  const auto decide = [&](const Position& root) {
    const auto id = search.solve({positional, root});
    TimedStrategy& strategy = strategies[index_of(search.winner(id))];
    strategy.roots.push_back({root, search.extract(id, strategy)});
    return id;
  };

  PositionalResult result;
  const auto id = decide(position);
  if (search.winner(id) == game.mover(position) && !game.holds(game.rules().over, position)) {
    result.winning_move = legal_choice(positional, position, search.move(id));
  }
  if (all_moves) {
    for (const Move move : game.legal_moves(position)) decide(game.play(position, move));
  }
  for (TimedStrategy& strategy : strategies) {
    if (!strategy.roots.empty()) result.strategies.push_back(std::move(strategy));
  }
  result.nodes = search.nodes();
  return result;
}

}  // namespace

bool has_timed_strategies(const Ruleset& ruleset) {
  const PositionalGame* game = positional_game(ruleset);
  return game != nullptr && game->cells() <= limits::race_cells.most &&
         game->turns.size() <= limits::race_turns.most;
}

PositionalResult solve_positional(const Ruleset& ruleset, const Position& position, bool all_moves,
                                  const Budget& budget) {
  const PositionalGame& positional = *positional_game(ruleset);
  return with_race_width(positional, [&](auto width) {
    return solve_races<width>(ruleset.game(), positional, position, all_moves, budget);
  });
}

std::function<Move(const Position&)> positional_player(const Ruleset& ruleset,
                                                       const Budget& budget) {
  const PositionalGame& game = *positional_game(ruleset);
  return with_race_width(game, [&](auto width) -> std::function<Move(const Position&)> {
    const auto search = std::make_shared<positional::Search<width>>(game, budget);
    return [search, &game](const Position& position) {
      return legal_choice(game, position, search->move(search->solve({game, position})));
    };
  });
}

void write_timed_strategy(const TimedStrategy& strategy, CertificateWriter& writer) {
  Packer& out = writer.begin_theorem(Record::TimedZones);
  out.number(index_of(strategy.player));
  out.number(strategy.nodes.size() - 1);
  for (std::size_t number = 1; number < strategy.nodes.size(); ++number) {
    const auto& [own, branches] = strategy.nodes[number];
    out.number(own ? 0 : branches.size());
    for (const auto& [cell, next] : branches) {
      out.number(cell);
      out.number(next == 0 ? 0 : number - next);
    }
  }
  out.number(strategy.roots.size());
  for (const auto& [position, node] : strategy.roots) {
    out.bits(position);
    out.number(node);
  }
}

}  // namespace winproof

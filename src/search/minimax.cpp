#include "search/minimax.hpp"

#include <algorithm>

namespace winproof {
namespace {

constexpr Limit minimax_depth{"moves in a line of play for --method minimax", 4000};

int worth(std::optional<Player> winner, Player player) {
  return winner ? (*winner == player ? 1 : -1) : 0;
}

}  // namespace

Minimax::Minimax(const Ruleset& ruleset, const Budget& budget)
    : ruleset_(ruleset),
      budget_(budget),
      machine_(ruleset.game()),
      seen_(ruleset.game().position_width()) {}

std::vector<Minimax::Child> Minimax::children(const Position& position) const {
  const std::vector<Word> legal = machine_.legal(position.words());
  std::vector<Move> moves;
  std::vector<Word> plays;
  for (Move move = 0; move < ruleset_.game().move_count(); ++move) {
    if (!test_bit(legal, move)) continue;
    moves.push_back(move);
    plays.insert(plays.end(), position.words().begin(), position.words().end());
    plays.push_back(move);
  }
  const std::vector<Word> rows = machine_.next(plays);
  const std::vector<Status> statuses = machine_.status(rows);
  const std::size_t words = machine_.position_words();
  std::vector<Child> list;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    list.push_back(
        {moves[i], {position.width(), std::span(rows).subspan(i * words, words)}, statuses[i]});
  }
  return list;
}

std::vector<Minimax::Child> Minimax::wins_first(std::vector<Child> list, Player mover) {
  std::stable_partition(list.begin(), list.end(), [&](const Child& child) {
    return child.status.over && child.status.won[index_of(mover)];
  });
  return list;
}

void Minimax::ill_formed(const std::string& fault) const {
  std::string moves;
  for (const auto& [position, move] : line_) moves += " " + ruleset_.move_name(*position, move);
  throw BadInput("the game is ill formed: " + fault +
                 (moves.empty() ? " at the start" : " after the moves" + moves));
}

std::optional<Player> Minimax::search(const Position& position, const Status& status) {
  if (!status.valid) ill_formed("the position is not valid");
  if (status.over) {
    if (status.won[0] && status.won[1]) ill_formed("both players have won");
    if (!status.won[0] && !status.won[1]) return std::nullopt;
    return status.won[0] ? Player::First : Player::Second;
  }
  if (const auto known = seen_.find(position.words())) {
    if (!entries_[*known].finished) ill_formed("a cycle repeats a position");
    return entries_[*known].winner;
  }
  budget_.poll();
  minimax_depth.check(line_.size());
  const std::size_t entry = entries_.size();
  seen_.insert(position.words());
  entries_.emplace_back();
  const std::vector<Child> options = children(position);
  if (options.empty()) ill_formed("play is stuck, not over but with no legal move,");
  std::optional<Player> best = opponent(status.mover);
  for (const Child& child : options) {
    line_.emplace_back(&position, child.move);
    const std::optional<Player> result = search(child.position, child.status);
    line_.pop_back();
    if (worth(result, status.mover) > worth(best, status.mover)) best = result;
    if (best == status.mover) break;
  }
  entries_[entry] = {true, best};
  return best;
}

std::optional<Player> Minimax::winner(const Position& position) {
  return search(position, machine_.status(position.words())[0]);
}

std::optional<Move> Minimax::best_move(const Position& position) {
  const Status status = machine_.status(position.words())[0];
  const std::optional<Player> result = search(position, status);
  if (status.over || result == opponent(status.mover)) return std::nullopt;
  for (const Child& child : wins_first(children(position), status.mover)) {
    if (search(child.position, child.status) == result) return child.move;
  }
  return std::nullopt;
}

void Minimax::extract(const Position& position, StrategyGraph& graph) {
  if (graph.positions->find(position.words())) return;
  budget_.poll();
  const Status status = machine_.status(position.words())[0];
  const int needed = graph.objective.result == Objective::Result::Win ? 1 : 0;
  Move chosen = 0;
  for (const Child& child :
       status.over ? std::vector<Child>{} : wins_first(children(position), status.mover)) {
    const bool own_turn = status.mover == graph.player;
    if (own_turn && worth(search(child.position, child.status), graph.player) < needed) continue;
    if (!child.status.over) extract(child.position, graph);
    if (!own_turn) continue;
    chosen = child.move;
    break;
  }
  graph.add(position.words(), chosen);
}

void Minimax::certify(const Position& position, bool all_moves, CertificateWriter& writer) {
  const Game& game = ruleset_.game();
  std::vector<Position> roots{position};
  for (const Move move : all_moves ? game.legal_moves(position) : std::vector<Move>{}) {
    roots.push_back(game.play(position, move));
  }
  certify(roots, writer);
}

void Minimax::certify(std::span<const Position> roots, CertificateWriter& writer) {
  const Game& game = ruleset_.game();
  for (const Player player : both_players) {
    StrategyGraph wins(game, player, {Objective::Result::Win});
    StrategyGraph draws(game, player, {Objective::Result::NotLose});
    for (const Position& root : roots) {
      const int result = worth(winner(root), player);
      if (result >= 0) extract(root, result > 0 ? wins : draws);
    }
    for (const StrategyGraph* graph : {&wins, &draws}) {
      if (!graph->moves.empty()) writer.strategy(*graph);
    }
  }
}

}  // namespace winproof

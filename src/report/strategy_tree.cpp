#include "report/strategy_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace winproof::report {
namespace {

std::vector<Move> moves_to_show(const CertifiedPlay& play, const CertifiedLine& line,
                                bool only_zones) {
  if (line.players_turn()) return {line.move()};
  std::vector<Move> moves = play.legal_moves(line.position());
  if (const std::optional<Bits> zone = only_zones ? line.zone() : std::nullopt) {
    const auto outside = [&](Move move) { return move >= zone->width() || !(*zone)[move]; };
    if (!std::ranges::all_of(moves, outside)) std::erase_if(moves, outside);
  }
  return moves;
}

}  // namespace

std::vector<Start> starts_of(const CertifiedPlay& play) {
  const Finding& finding = play.checked().finding;
  std::vector<Start> starts;
  if (!finding.position) return starts;
  const Position& root = *finding.position;
  const Player mover = play.status(root).mover;
  if (finding.winning_moves && play.start(root)) {
    for (const Move move : play.legal_moves(root)) {
      const bool wins = std::ranges::count(*finding.winning_moves, move) > 0;
      if (auto line = play.start(wins ? mover : opponent(mover), play.next(root, move))) {
        starts.push_back({move, wins, std::move(*line)});
      }
    }
    if (!starts.empty()) return starts;
  }
  for (const Player player : {opponent(mover), mover}) {
    const bool loses = finding.outcome == (player == mover ? Outcome::Loss : Outcome::Win);
    if (auto line = loses ? std::nullopt : play.start(player, root)) {
      starts.push_back({std::nullopt, false, std::move(*line)});
    }
  }
  return starts;
}

std::optional<std::string> result_text(const CertifiedPlay& play, const Position& position) {
  const Ruleset& ruleset = *play.checked().ruleset;
  const std::optional<Player> winner = play.winner(position);
  const Status status = play.status(position);
  if (!winner && !status.over) return std::nullopt;
  std::string text = winner ? ruleset.player_name(*winner) + " has won" : "the game is drawn";
  if (ruleset.game().rules().score[0]) {
    text += fmt::format(", with goals of {} and {}", status.score[0], status.score[1]);
  }
  return text;
}

StrategyTree unfold(const CertifiedPlay& play, const std::vector<Start>& starts,
                    const TreeShape& shape, const Budget& budget) {
  StrategyTree tree;
  std::map<std::tuple<Player, Position, std::vector<std::uint32_t>>, std::size_t> known;
  const auto add = [&](const CertifiedLine& line) {
    tree.nodes.push_back({line, result_text(play, line.position())});
    return tree.nodes.size() - 1;
  };
  const auto find_or_add = [&](const CertifiedLine& line) {
    if (!shape.share_nodes) return add(line);
    const auto [entry, fresh] = known.try_emplace({line.player(), line.position(), line.memory()});
    if (fresh) entry->second = add(line);
    return entry->second;
  };
  for (const Start& start : starts) add(start.line);
  for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
    budget.poll();
    const CertifiedLine line = tree.nodes[node].line;
    if (tree.nodes[node].result || (shape.is_leaf && shape.is_leaf(line))) continue;
    // A reply is never shown without its answer.
    if (tree.moves >= shape.most_moves && !line.players_turn()) {
      tree.cut = tree.nodes[node].cut = true;
      continue;
    }
    for (const Move move : moves_to_show(play, line, shape.only_zones)) {
      const std::size_t child = find_or_add(line.after(move));
      tree.nodes[node].children.emplace_back(move, child);
      ++tree.moves;
    }
  }
  return tree;
}

}  // namespace winproof::report

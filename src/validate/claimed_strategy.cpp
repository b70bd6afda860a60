#include "validate/claimed_strategy.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace winproof {

ClaimedStrategy::ClaimedStrategy(Evaluator& evaluator, PlayTree tree)
    : evaluator_(evaluator), tree_(std::move(tree)), continued_(evaluator.size()) {
  for (Vertex vertex = 0; vertex < tree_.plays.size(); ++vertex) {
    if (!tree_.plays.edges(vertex).empty()) continued_[position(vertex)] = true;
  }
  player_ = tree_.player ? *tree_.player : likely_player();
  faults_ = faults_of(player_);
}

ExplicitStrategy ClaimedStrategy::strategy() const {
  ExplicitStrategy strategy(player_, tree_.draw_suffices, position(0));
  for (const Found& found : faults_) {
    if (found.kind != Fault::Kind::LostEnding) add_vertex(strategy, found.vertex);
  }
  for (Vertex vertex = 0; vertex < tree_.plays.size(); ++vertex) {
    const bool goes_on = !tree_.plays.edges(vertex).empty();
    if (goes_on && !evaluator_.is_decided(position(vertex))) add_vertex(strategy, vertex);
  }
  return strategy;
}

void ClaimedStrategy::add_vertex(ExplicitStrategy& strategy, Vertex vertex) const {
  const Vertex own = strategy.vertex(position(vertex));
  if (strategy.plays.is_expanded(own)) return;
  const bool own_turn = evaluator_.mover(position(vertex)) == player_;
  std::vector<PlayGraph::Edge> edges;
  for (const auto& [move, child] : tree_.plays.edges(vertex)) {
    if (own_turn && (move == other_replies || !edges.empty() || tree_.illegal.contains(vertex)))
      break;
    edges.push_back({move, strategy.vertex(position(child))});
  }
  strategy.plays.expand(own, edges);
}

Move ClaimedStrategy::first_unlisted(Vertex vertex) const {
  return unlisted_moves(evaluator_, position(vertex), tree_.plays.edges(vertex)).at(0);
}

std::optional<Fault::Kind> ClaimedStrategy::fault_at_vertex(Vertex vertex, Player player) const {
  const PositionId id = position(vertex);
  const auto edges = tree_.plays.edges(vertex);
  const bool has_star = !edges.empty() && edges.back().move == other_replies;
  if (tree_.illegal.contains(vertex)) return Fault::Kind::IllegalMove;
  if (evaluator_.is_decided(id)) {
    const std::optional<Player> winner = evaluator_.winner(id);
    if (winner ? winner != player : !tree_.draw_suffices) return Fault::Kind::LostEnding;
    if (edges.empty()) return std::nullopt;
  }
  if (edges.empty() && tree_.origins[vertex].transposes && continued_[id]) return std::nullopt;
  if (evaluator_.mover(id) == player) {
    if (has_star) return Fault::Kind::IllegalMove;
    if (!edges.empty()) return std::nullopt;
  } else if (has_star || edges.size() == evaluator_.legal(id).size()) {
    return std::nullopt;
  }
  return Fault::Kind::UnansweredReply;
}

std::vector<ClaimedStrategy::Found> ClaimedStrategy::faults_of(Player player) const {
  std::vector<Found> faults;
  std::vector<bool> lost(tree_.plays.size());
  for (Vertex vertex = 0; vertex < tree_.plays.size(); ++vertex) {
    lost[vertex] = lost[tree_.origins[vertex].parent];
    const std::optional<Fault::Kind> kind = fault_at_vertex(vertex, player);
    if (!kind || lost[vertex]) continue;
    faults.push_back({vertex, *kind});
    lost[vertex] = kind == Fault::Kind::LostEnding;
  }
  // An illegal or lost play is a fault of what the file says, and tells more than a gap in it.
  std::stable_partition(faults.begin(), faults.end(), [](const Found& found) {
    return found.kind != Fault::Kind::UnansweredReply;
  });
  return faults;
}

Player ClaimedStrategy::likely_player() const {
  std::array<std::pair<std::size_t, std::size_t>, 2> doubts{};  // choices, then faults
  for (const Player player : both_players) {
    doubts[index_of(player)].second = faults_of(player).size();
    if (doubts[index_of(player)].second == 0) return player;
  }
  for (Vertex vertex = 0; vertex < tree_.plays.size(); ++vertex) {
    if (tree_.plays.edges(vertex).size() > 1)
      ++doubts[index_of(evaluator_.mover(position(vertex)))].first;
  }
  const Player mover = evaluator_.mover(position(0));
  // Without any choice in the tree, nothing speaks against the usual claim, that the mover wins.
  if (doubts[0].first + doubts[1].first == 0) return mover;
  return doubts[index_of(opponent(mover))] < doubts[index_of(mover)] ? opponent(mover) : mover;
}

// An unanswered reply is one in real play too, whichever cell each `*` stands for.
std::vector<Move> ClaimedStrategy::moves_to(const Found& found) const {
  const bool unanswered = found.kind == Fault::Kind::UnansweredReply;
  std::vector<Move> moves;
  if (unanswered && evaluator_.mover(position(found.vertex)) != player_) {
    moves.push_back(first_unlisted(found.vertex));
  }
  for (Vertex at = found.vertex; at != 0; at = tree_.origins[at].parent) {
    const PlayTree::Origin& origin = tree_.origins[at];
    moves.push_back(unanswered && origin.move == other_replies ? first_unlisted(origin.parent)
                                                               : origin.move);
  }
  std::ranges::reverse(moves);
  return moves;
}

std::string ClaimedStrategy::explain(const Found& found) const {
  const Ruleset& ruleset = evaluator_.ruleset();
  const PositionId id = position(found.vertex);
  const std::string player = ruleset.player_name(player_);
  const std::string other = ruleset.player_name(opponent(player_));
  if (found.kind == Fault::Kind::LostEnding) {
    return evaluator_.winner(id) ? fmt::format("{} wins this play, not {}", other, player)
                                 : fmt::format("this play is drawn, not won by {}", player);
  }
  if (found.kind == Fault::Kind::IllegalMove) {
    const auto illegal = tree_.illegal.find(found.vertex);
    if (illegal == tree_.illegal.end()) return "`*` stands only for the opponent's replies";
    return fmt::format("for {}, {}", ruleset.player_name(evaluator_.mover(id)),
                       illegal->second.objection);
  }
  if (evaluator_.mover(id) == player_) return fmt::format("no play gives {} a move here", player);
  return fmt::format("no play says what {} does if {} plays {}", player, other,
                     ruleset.move_name(evaluator_.position(id), first_unlisted(found.vertex)));
}

Fault ClaimedStrategy::fault(std::optional<PositionId> wanted) const {
  const auto there = std::ranges::find_if(faults_, [&](const Found& found) {
    return position(found.vertex) == wanted && found.kind == faults_[0].kind;
  });
  const Found& found = there != faults_.end() ? *there : faults_.at(0);
  Fault fault{found.kind, explain(found), {}, {}};
  fault.file_line = tree_.origins[found.vertex].file_line;
  if (const auto illegal = tree_.illegal.find(found.vertex); illegal != tree_.illegal.end()) {
    fault.illegal_move = illegal->second.word;
    fault.file_line = illegal->second.file_line;
  }
  PositionId at = position(0);
  for (const Move move : moves_to(found)) {
    const bool star = move == other_replies;
    fault.line.push_back(star ? "*"
                              : evaluator_.ruleset().move_name(evaluator_.position(at), move));
    fault.is_play = fault.is_play && !star;
    if (fault.is_play) at = evaluator_.play(at, move);
  }
  fault.position = evaluator_.position(fault.is_play ? at : position(found.vertex));
  return fault;
}

}  // namespace winproof

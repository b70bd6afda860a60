#include "validate/claimed_strategy.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace winproof {

ClaimedStrategy::ClaimedStrategy(Arena& arena, Arena::Node root, StrategyText text,
                                 const Budget& budget)
    : arena_(arena), tree_(read_play_tree(arena, root, std::move(text.lines), budget)) {
  continued_.resize(arena.size());
  for (const PlayTree::Branch& branch : tree_.branches) {
    if (branch.children > 0) continued_[branch.node] = true;
  }
  plan_ = {text.player ? *text.player : likely_player(), text.draw_suffices, root};
  faults_ = faults_of(plan_);
  for (const Found& found : faults_) {
    if (found.kind != Fault::Kind::LostEnding) add_to_plan(found.branch);
  }
  for (std::size_t branch = 0; branch < tree_.branches.size(); ++branch) {
    const PlayTree::Branch& here = tree_.branches[branch];
    if (here.children > 0 && !arena.is_decided(here.node)) add_to_plan(branch);
  }
}

void ClaimedStrategy::add_to_plan(std::size_t branch) {
  const Arena::Node node = tree_.branches[branch].node;
  const auto [entry, is_new] = plan_.plays.try_emplace(node);
  if (!is_new) return;
  const bool own_turn = arena_.mover(node) == plan_.player;
  if (own_turn && tree_.illegal.contains(branch)) return;
  for (const PlayTree::Branch& child : tree_.children(branch)) {
    if (own_turn && (child.move == other_replies || !entry->second.empty())) break;
    entry->second.push_back({child.move, child.node});
  }
}

bool ClaimedStrategy::goes_on_elsewhere(std::size_t branch) const {
  const PlayTree::Branch& here = tree_.branches[branch];
  return here.children == 0 && here.transposes && continued_[here.node];
}

std::optional<Fault::Kind> ClaimedStrategy::fault_at_branch(std::size_t branch,
                                                            const Plan& plan) const {
  const Arena::Node node = tree_.branches[branch].node;
  const auto children = tree_.children(branch);
  const bool has_star = !children.empty() && children.back().move == other_replies;
  if (tree_.illegal.contains(branch)) return Fault::Kind::IllegalMove;
  if (arena_.is_decided(node)) {
    if (!plan.accepts(arena_.winner(node))) return Fault::Kind::LostEnding;
    if (children.empty()) return std::nullopt;
  }
  if (goes_on_elsewhere(branch)) return std::nullopt;
  if (arena_.mover(node) == plan.player) {
    if (has_star) return Fault::Kind::IllegalMove;
    if (!children.empty()) return std::nullopt;
  } else if (has_star || children.size() == arena_.legal(node).size()) {
    return std::nullopt;
  }
  return Fault::Kind::UnansweredReply;
}

std::vector<ClaimedStrategy::Found> ClaimedStrategy::faults_of(const Plan& plan) const {
  std::vector<Found> faults;
  std::vector<bool> lost(tree_.branches.size());
  for (std::size_t branch = 0; branch < tree_.branches.size(); ++branch) {
    lost[branch] = lost[tree_.branches[branch].parent];
    const std::optional<Fault::Kind> kind = fault_at_branch(branch, plan);
    if (!kind || lost[branch]) continue;
    faults.push_back({branch, *kind});
    lost[branch] = kind == Fault::Kind::LostEnding;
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
    doubts[index_of(player)].second = faults_of({player}).size();
    if (doubts[index_of(player)].second == 0) return player;
  }
  for (const PlayTree::Branch& branch : tree_.branches) {
    if (branch.children > 1) ++doubts[index_of(arena_.mover(branch.node))].first;
  }
  const Player mover = arena_.mover(tree_.branches[0].node);
  // Without any choice in the tree, nothing speaks against the usual claim, that the mover wins.
  if (doubts[0].first + doubts[1].first == 0) return mover;
  return doubts[index_of(opponent(mover))] < doubts[index_of(mover)] ? opponent(mover) : mover;
}

// An unanswered reply is one in real play too, whichever cell each `*` stands for.
std::vector<Move> ClaimedStrategy::moves_to(const Found& found) const {
  const bool unanswered = found.kind == Fault::Kind::UnansweredReply;
  std::vector<Move> moves;
  if (unanswered && arena_.mover(tree_.branches[found.branch].node) != plan_.player) {
    moves.push_back(unlisted_moves(arena_, tree_, found.branch).at(0));
  }
  for (std::size_t at = found.branch; at != 0; at = tree_.branches[at].parent) {
    const PlayTree::Branch& branch = tree_.branches[at];
    moves.push_back(unanswered && branch.move == other_replies
                        ? unlisted_moves(arena_, tree_, branch.parent).at(0)
                        : branch.move);
  }
  std::ranges::reverse(moves);
  return moves;
}

std::string ClaimedStrategy::explain(const Found& found) const {
  const Ruleset& ruleset = arena_.ruleset();
  const Arena::Node node = tree_.branches[found.branch].node;
  const std::string player = ruleset.player_name(plan_.player);
  const std::string other = ruleset.player_name(opponent(plan_.player));
  if (found.kind == Fault::Kind::LostEnding) {
    return arena_.winner(node) ? fmt::format("{} wins this play, not {}", other, player)
                               : fmt::format("this play is drawn, not won by {}", player);
  }
  if (found.kind == Fault::Kind::IllegalMove) {
    const auto illegal = tree_.illegal.find(found.branch);
    if (illegal == tree_.illegal.end()) return "`*` stands only for the opponent's replies";
    return fmt::format("for {}, {}", ruleset.player_name(arena_.mover(node)),
                       illegal->second.objection);
  }
  if (arena_.mover(node) == plan_.player)
    return fmt::format("no play gives {} a move here", player);
  const Move reply = unlisted_moves(arena_, tree_, found.branch).at(0);
  return fmt::format("no play says what {} does if {} plays {}", player, other,
                     ruleset.move_name(arena_.position(node), reply));
}

Fault ClaimedStrategy::fault(std::optional<Arena::Node> node) const {
  const auto there = std::ranges::find_if(faults_, [&](const Found& found) {
    return tree_.branches[found.branch].node == node && found.kind == faults_[0].kind;
  });
  const Found& found = there != faults_.end() ? *there : faults_.at(0);
  const PlayTree::Branch& branch = tree_.branches[found.branch];
  Fault fault{found.kind, explain(found), {}, {}};
  fault.file_line = branch.file_line;
  if (const auto illegal = tree_.illegal.find(found.branch); illegal != tree_.illegal.end()) {
    fault.illegal_move = illegal->second.word;
    fault.file_line = illegal->second.file_line;
  }
  Arena::Node at = plan_.root;
  for (const Move move : moves_to(found)) {
    const bool star = move == other_replies;
    fault.line.push_back(star ? "*" : arena_.ruleset().move_name(arena_.position(at), move));
    fault.is_play = fault.is_play && !star;
    if (fault.is_play) at = arena_.play(at, move);
  }
  fault.position = arena_.position(fault.is_play ? at : branch.node);
  return fault;
}

}  // namespace winproof

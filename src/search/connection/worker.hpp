// One thread of depth-first proof-number search (df-pn; Nagai, 2002).
//
// A node's two numbers estimate the work that it takes to prove a win and a loss for the player to
// move. One refuted child proves a win, and a loss needs them all, so
//
//   to_win = min of the children's to_lose,   to_lose = sum of the children's to_win.
//
// Search stays in the cheapest child until its numbers pass the bounds at which another would be
// chosen. Those are widened by a factor, as in Pawlewicz and Lew's 1 + ε trick (2006). Leaves start
// from the guide's guess of the work, divided by its guess of the chance that the work succeeds.
#pragma once

#include <cmath>
#include <functional>
#include <mutex>

#include "search/connection/features.hpp"
#include "search/connection/tree.hpp"

namespace winproof::connection {

// All of it is guarded by `mutex`, which a worker holds except while it studies a position.
template <typename Set>
struct Shared {
  Shared(const Goals& goals, std::size_t bytes_for_lines)
      : knowledge(goals, bytes_for_lines), tree(knowledge) {
    // The guide knows nothing of blockers.
    if (!knowledge.sides[0].joins || !knowledge.sides[1].joins) {
      weights = nullptr;
      focused = true;
    }
  }

  std::mutex mutex;
  Knowledge<Set> knowledge;
  Tree<Set> tree;
  std::uint64_t nodes = 0;
  bool pause = false;  // asks every worker to return from its root
  std::function<void()> after_each_node;

  // Without weights, moves are ordered by electric current alone.
  const Guide::Weights* weights = &Guide::shipped_weights();
  // Takes only their order from the guesses, and counts only the best quarter of the moves, as in
  // Henderson's focused search. That is slower, but finds the easiest wins, from which to learn.
  bool focused = false;
  std::function<void(const Node<Set>&, const Features&)> after_features;
};

template <typename Set>
class Worker {
 public:
  using Node = connection::Node<Set>;
  using Child = typename Node::Child;
  static constexpr float unbounded = 1e30F;

  explicit Worker(Shared<Set>& shared) : shared_(shared), tree_(shared.tree), lock_(shared.mutex) {}

  // Returns when the node is solved or one of its numbers reaches its bound.
  void search(Node& node, ProofNumbers bound = {unbounded, unbounded}) {
    path_.push_back(&node);
    ++node.visitors;
    for (std::uint64_t counted = nodes_;;) {
      recall(node);
      if (!node.solved() && !node.expanded && !interrupted()) expand(node);
      node.work += nodes_ - std::exchange(counted, nodes_);
      tree_.absorb_children(node);
      if (node.solved() || !node.expanded) break;
      const Choice choice = choose(node);
      if (node.numbers.to_win >= bound.to_win || node.numbers.to_lose >= bound.to_lose) break;
      if (interrupted()) break;
      descend(node, choice, bound);
    }
    --node.visitors;
    path_.pop_back();
  }

  void recall(Node& node) {
    Recollection<Set> found(node, shared_.knowledge);
    if (node.solved() || found.unseen == 0) return;
    found.unseen < 1024 ? found.find() : unlocked([&] { found.find(); });
    tree_.recall(node, found);
  }

 private:
  // A child keeps the search until it looks this much worse than its best sibling.
  static constexpr float patience = 1.15F;

  struct Choice {
    Child* child = nullptr;
    float crowding = 1;  // makes a child look dearer while other threads are in it
    float second_best = unbounded;
  };

  bool interrupted() const { return shared_.pause || std::ranges::any_of(path_, &Node::solved); }

  // To follow a thread into a node that it is still studying would only repeat its work.
  static float crowding_of(const Node* node) {
    if (node == nullptr) return 1;
    return 1 + static_cast<float>(node->visitors) * (node->expanded ? 1.0F : 1000.0F);
  }

  // Brings the node's numbers up to date.
  Choice choose(Node& node) {
    Set moves = node.live;
    for (const Child& child : node.children) {
      if (moves.has(child.move)) moves -= child.dominates;
    }
    int window = shared_.focused ? 1 + (moves.size() + 3) / 4 : moves.size();
    Choice choice;
    float least = unbounded;
    node.numbers = {unbounded, 0};
    for (Child& child : node.children) {
      if (!moves.has(child.move)) continue;
      if (window-- == 0) break;
      const ProofNumbers& numbers = child.numbers();
      node.numbers.to_lose += numbers.to_win;
      const float crowding = crowding_of(child.node);
      const float cost = numbers.to_lose * crowding;
      choice.second_best = std::min(choice.second_best, std::max(cost, least));
      if (cost < least) {
        least = cost;
        node.numbers.to_win = numbers.to_lose;
        choice.child = &child;
        choice.crowding = crowding;
      }
    }
    if (choice.child == nullptr) throw std::logic_error("the search has no move left to try");
    return choice;
  }

  // The bounds always exceed the child's numbers, so that rounding cannot stall the search.
  void descend(Node& node, const Choice& choice, const ProofNumbers& bound) {
    Child& child = *choice.child;
    const ProofNumbers now = child.numbers();
    if (child.node == nullptr) {
      child.node = &tree_.node_for(filled(shared_.knowledge.sides, node.state.after(child.move)));
      if (child.node->expanded) return;
    }
    const float rival =
        (choice.second_best * patience + (shared_.focused ? 1.0F : 0.0F)) / choice.crowding;
    search(*child.node,
           {now.to_win + std::max(bound.to_lose - node.numbers.to_lose, now.to_win / 1000),
            std::max(std::min(bound.to_win, rival), now.to_lose * 1.001F)});
  }

  template <typename Work>
  void unlocked(Work work) {
    lock_.unlock();
    try {
      work();
    } catch (...) {
      lock_.lock();
      throw;
    }
    // The wait is usually shorter than a trip through the scheduler.
    for (int tries = 0; tries < 4000; ++tries) {
      if (lock_.try_lock()) return;
    }
    lock_.lock();
  }

  void expand(Node& node) {
    ++nodes_;
    ++shared_.nodes;
    shared_.after_each_node();
    note_context(node);
    std::vector<Child> children;
    unlocked([&, state = node.state] { children = study(state); });
    if (node.solved() || node.expanded) return;  // by another thread

    Lines<Set>& lines = shared_.knowledge.lines;
    if (theirs_.wins()) return tree_.settle(node, theirs_.prove_win(lines));
    if (!context_.live.empty() && children.empty())
      return tree_.settle(node, ours_.prove_best(lines));
    tree_.add_threats(node, theirs_.threats(),
                      [&](std::size_t i) { return theirs_.prove_threat(i, lines); });
    if (node.solved()) return;
    // Another thread may have added threats that leave other moves live; then start again.
    if (children.empty()) return;
    if (shared_.after_features) shared_.after_features(node, extractor_.features());
    tree_.set_children(node, std::move(children));
  }

  // Returns no children if the connections of either player settle the position.
  std::vector<Child> study(const State<Set>& state) {
    const Player attacker = opponent(state.mover);
    const Side<Set>& side = shared_.knowledge.side(attacker);
    theirs_.run(side, attacker, state);
    if (theirs_.wins()) return {};
    context_.threats.insert(context_.threats.end(), theirs_.threats().begin(),
                            theirs_.threats().end());
    context_.live =
        state.free.empty()
            ? side.all
            : MustPlay<Set>({side, state.of(attacker), state.free}, context_.threats).moves;
    if (context_.live.empty()) return {};
    ours_.run(shared_.knowledge.side(state.mover), state.mover, state);
    if (ours_.wins() || !ours_.threats().empty()) return {};
    return guess_children(state.free);
  }

  void note_context(const Node& node) {
    context_.threats = node.carriers;
    context_.lost_threats.clear();
    context_.lost_keys = context_.last_key = context_.last_move = {};
    if (path_.size() < 2) return;
    const Node& parent = *path_[path_.size() - 2];
    context_.lost_threats = parent.carriers;
    for (const LineId threat : parent.threats) {
      context_.last_key = shared_.knowledge.lines[threat].owned & parent.state.free;
      context_.lost_keys |= context_.last_key;
    }
    context_.last_move = node.state.of(parent.state.mover) & parent.state.free;
  }

  // A move is as cheap to win with as it is likely to be best, and as dear to refute.
  std::vector<Child> guess_children(const Set& free) {
    if (free.empty()) throw std::logic_error("a full board meets neither player's goal");
    extractor_.extract(ours_, theirs_, free, context_);
    const bool guided = shared_.weights != nullptr;
    if (guided) guide_.evaluate(*shared_.weights, extractor_.features());
    // A move that spoils every threat may come alive later. No other can.
    Set wanted = free;
    for (const Set& threat : context_.threats) wanted &= threat;
    wanted |= context_.live;
    ranked_.clear();
    float top = -unbounded;
    std::size_t row = 0;
    for (const Vertex move : free) {
      const float score = guided ? guide_.policy(row) : extractor_.current(row);
      if (wanted.has(move)) ranked_.emplace_back(score, move);
      if (context_.live.has(move)) top = std::max(top, score);
      ++row;
    }
    std::ranges::sort(ranked_, std::greater());
    float total = 0;
    for (auto& [score, move] : ranked_) {
      score = std::exp(std::clamp(score - top, -10.0F, 0.0F));
      if (context_.live.has(move)) total += score;
    }
    const auto guess = [&](Guide::Guess kind, float most) {
      return guided ? std::exp(std::clamp(guide_.guess(kind), -most, most)) : 1;
    };
    const float odds = guess(Guide::Odds, 7);
    const float to_win = (1 + 1 / odds) * guess(Guide::WorkToWin, 10);
    const float to_lose = (1 + odds) * guess(Guide::WorkToLose, 10);
    std::vector<Child> children;
    children.reserve(ranked_.size());
    for (const auto& [chance, move] : ranked_) {
      const ProofNumbers numbers{to_lose * chance / total, to_win / chance};
      children.push_back({move, shared_.focused ? ProofNumbers{} : numbers, ours_.victims(move)});
    }
    return children;
  }

  Shared<Set>& shared_;
  Tree<Set>& tree_;
  std::unique_lock<std::mutex> lock_;
  std::vector<Node*> path_;
  std::uint64_t nodes_ = 0;
  Analysis<Set> ours_;
  Analysis<Set> theirs_;
  Context<Set> context_;
  FeatureExtractor<Set> extractor_;
  Guide guide_;
  std::vector<std::pair<float, Vertex>> ranked_;
};

}  // namespace winproof::connection

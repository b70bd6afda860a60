// One thread of focused depth-first proof-number search (Arneson, Hayward and Henderson): only the
// first few live moves of a node count, and the window moves on as they are refuted.
#pragma once

#include <cmath>
#include <functional>
#include <mutex>

#include "search/connection/tree.hpp"

namespace winproof::connection {
TUNE(EPS, 0.25);
TUNE(WF, 0.25);
TUNEI(WB, 1);
TUNE(RK, 0);

// All of it is guarded by `mutex`, which a worker holds except while it analyses a position.
template <typename Set>
struct Shared {
  explicit Shared(const Goals& goals) : knowledge(goals), tree(knowledge) {}

  std::mutex mutex;
  Knowledge<Set> knowledge;
  Tree<Set> tree;
  std::uint64_t nodes = 0;
  bool pause = false;  // asks every worker to return from its root
  std::function<void()> after_each_node;
};

template <typename Set>
class Worker {
 public:
  using Node = connection::Node<Set>;
  using Child = typename Node::Child;
  static constexpr float unbounded = 1e30F;

  explicit Worker(Shared<Set>& shared) : shared_(shared), tree_(shared.tree), lock_(shared.mutex) {}

  // Returns when the node is solved or one of its numbers reaches its bound.
  void search(Node& node, float win_bound, float lose_bound) {
    path_.push_back(&node);
    ++node.visitors;
    std::uint64_t counted = nodes_;
    while (!interrupted()) {
      tree_.recall(node);
      if (!node.solved() && !node.expanded) expand(node);
      node.work += nodes_ - std::exchange(counted, nodes_);
      const Choice choice = choose(node);
      if (node.solved() || node.to_win >= win_bound || node.to_lose >= lose_bound) break;
      Child& child = *choice.child;
      if (child.node == nullptr) child.node = &tree_.node_for(node.state.after(child.move));
      const float rival =
          std::max(choice.second_best + 1, choice.second_best * static_cast<float>(1 + EPS));
      if (!child.node->solved()) {
        const float slack = std::max(lose_bound - node.to_lose, 1e-3F * child.node->to_win);
        search(
            *child.node, child.node->to_win + slack,
            std::max(std::min(win_bound, rival) / choice.handicap, child.node->to_lose * 1.001F));
      }
    }
    --node.visitors;
    path_.pop_back();
  }

 private:
  struct Choice {
    Child* child = nullptr;
    float handicap = 1;
    float second_best = unbounded;
  };

  bool interrupted() const { return shared_.pause || std::ranges::any_of(path_, &Node::solved); }

  // Brings the node's numbers up to date.
  Choice choose(Node& node) {
    for (std::size_t i = 0; !node.solved() && i < node.children.size(); ++i) {
      Child child = node.children[i];
      if (child.node == nullptr || !child.node->solved()) continue;
      node.children.erase(node.children.begin() + static_cast<std::ptrdiff_t>(i--));
      tree_.absorb(node, child);
    }
    Choice choice;
    if (node.solved()) return choice;
    Set moves = node.live;
    for (const Child& child : node.children) {
      if (moves.has(child.move)) moves -= child.dominates;
    }
    int window = WB + static_cast<int>(std::ceil(WF * moves.size()));
    node.to_win = unbounded;
    node.to_lose = 0;
    float rank = 0;
    for (Child& child : node.children) {
      if (!moves.has(child.move)) continue;
      if (window-- == 0) break;
      const Node* next = child.node;
      node.to_lose += next != nullptr ? next->to_win : 1;
      const float handicap = (1 + static_cast<float>(RK) * rank++) *
                             (next != nullptr ? 1 + static_cast<float>(next->visitors) : 1);
      const float cost = (next != nullptr ? next->to_lose : 1) * handicap;
      choice.second_best = std::min(choice.second_best, std::max(cost, node.to_win));
      if (cost < node.to_win) {
        node.to_win = cost;
        choice.child = &child;
        choice.handicap = handicap;
      }
    }
    if (choice.child == nullptr) throw std::logic_error("the search has no move left to try");
    return choice;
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
    lock_.lock();
  }

  void expand(Node& node) {
    ++nodes_;
    ++shared_.nodes;
    shared_.after_each_node();
    Lines<Set>& lines = shared_.knowledge.lines;
    const State<Set> state = node.state;
    const Player attacker = opponent(state.mover);
    const auto outdated = [&] { return node.solved() || node.expanded; };

    unlocked([&] { theirs_.run(shared_.knowledge.side(attacker), attacker, state); });
    if (outdated()) return;
    if (theirs_.wins()) return tree_.settle(node, theirs_.prove_win(lines));
    if (!state.free.empty()) {
      tree_.add_threats(node, theirs_.threats(),
                        [&](std::size_t i) { return theirs_.prove_threat(i, lines); });
      if (node.solved()) return;
    }

    Set candidates = state.free;
    for (const Set& carrier : node.carriers) candidates &= carrier;
    std::vector<Child> children;
    unlocked([&] {
      ours_.run(shared_.knowledge.side(state.mover), state.mover, state);
      if (!ours_.wins() && ours_.threats().empty()) children = order_moves(state, state.free);
    });
    if (outdated()) return;
    if (ours_.wins()) return tree_.settle(node, ours_.prove_win(lines));
    if (!ours_.threats().empty()) {
      const auto smallest = std::ranges::min_element(ours_.threats(), {}, &Set::size);
      return tree_.settle(
          node,
          ours_.prove_threat(static_cast<std::size_t>(smallest - ours_.threats().begin()), lines));
    }
    tree_.set_children(node, std::move(children));
  }

  std::vector<Child> order_moves(const State<Set>& state, const Set& moves) {
    const Side<Set>& side = shared_.knowledge.side(state.mover);
    scores_.assign(side.cells, 0);
    ours_.score(scores_, static_cast<float>(OWNW));
    theirs_.score(scores_, 1);
    std::vector<Child> children;
    children.reserve(static_cast<std::size_t>(moves.size()));
    for (const Vertex move : moves)
      children.push_back({move, scores_[move], DOM ? ours_.captured_by(move) : Set{}});
    if (side.joins && DOM) {
      const Groups<Set> groups(side, state.of(state.mover), state.free);
      for (const Vertex move : moves) {
        const Set killers = groups.killers(move);
        for (Child& child : children) {
          if (killers.has(child.move)) child.dominates.add(move);
        }
      }
    }
    std::ranges::stable_sort(children, std::greater(), &Child::prior);
    return children;
  }

  Shared<Set>& shared_;
  Tree<Set>& tree_;
  std::unique_lock<std::mutex> lock_;
  std::vector<Node*> path_;
  std::uint64_t nodes_ = 0;
  Analysis<Set> ours_;
  Analysis<Set> theirs_;
  std::vector<float> scores_;
};

}  // namespace winproof::connection

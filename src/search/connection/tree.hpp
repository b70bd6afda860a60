// The positions that a search has met, and how a proof about one narrows or settles another.
#pragma once

#include <unordered_map>

#include "search/connection/knowledge.hpp"
#include "search/connection/mustplay.hpp"

namespace winproof::connection {

// Estimates of the work that it takes to prove that the player to move wins, and loses.
struct ProofNumbers {
  float to_win = 1;
  float to_lose = 1;
};

template <typename Set>
struct Node {
  struct Child {
    Vertex move;
    ProofNumbers guess;  // while there is no node, or it is not expanded
    Set dominates;       // the moves that cannot win unless this one does
    Node* node = nullptr;

    const ProofNumbers& numbers() const {
      return node != nullptr && node->expanded ? node->numbers : guess;
    }
  };

  State<Set> state;
  LineId proof = no_line;  // for the winner, once that is known
  bool expanded = false;
  std::uint16_t visitors = 0;  // threads at or below this node
  ProofNumbers numbers;
  std::uint64_t work = 0;  // nodes expanded at or below this one
  std::array<std::uint32_t, Knowledge<Set>::index_count> facts_seen = {};

  Set live;                     // the moves that are worth a search at present
  std::vector<Child> children;  // the most promising first
  std::vector<LineId> threats;  // of the opponent
  std::vector<Set> carriers;    // the free cells of each threat

  bool solved() const { return proof != no_line; }
};

// The facts that apply to a position, among those that it has not seen. Finding them needs no lock.
template <typename Set>
class Recollection {
 public:
  using Fact = typename Facts<Set>::Fact;

  using Counts = decltype(Node<Set>::facts_seen);

  Recollection(const Node<Set>& node, const Knowledge<Set>& knowledge) : state_(node.state) {
    for (std::size_t i = 0; i < seen.size(); ++i) {
      facts_[i] = knowledge.index(i).now();
      first_[i] =
          std::max(node.facts_seen[i], static_cast<std::uint32_t>(knowledge.oldest_consulted(i)));
      seen[i] = static_cast<std::uint32_t>(facts_[i].size());
      unseen += seen[i] - first_[i];
    }
  }

  void find() {
    match(state_.mover, [&](const Fact& fact) { consider(fact); });
    if (decisive != nullptr) return;
    match(opponent(state_.mover), [&](const Fact& fact) {
      if (!fact.owned.meets(state_.free)) return consider(fact);
      threats.push_back(&fact);
      carriers.push_back(fact.zone & state_.free);
    });
  }

  Counts seen = {};
  std::size_t unseen = 0;
  const Fact* decisive = nullptr;
  std::vector<const Fact*> threats;
  std::vector<Set> carriers;

 private:
  template <typename Visit>
  void match(Player player, Visit visit) const {
    for (std::size_t tier = 0; tier < Knowledge<Set>::tiers; ++tier) {
      const std::size_t i = Knowledge<Set>::index_for(player, tier);
      facts_[i].match(state_.of(player), state_.free, first_[i], visit);
    }
  }

  // The smaller a proof's zone, the more moves it rules out further up.
  void consider(const Fact& fact) {
    if (decisive == nullptr || fact.zone.size() < decisive->zone.size()) decisive = &fact;
  }

  State<Set> state_;
  Counts first_ = {};
  std::array<typename Facts<Set>::Snapshot, Knowledge<Set>::index_count> facts_;
};

template <typename Set>
class Tree {
 public:
  using Node = connection::Node<Set>;
  using Child = typename Node::Child;

  explicit Tree(Knowledge<Set>& knowledge) : knowledge_(knowledge), lines_(knowledge.lines) {}

  // An estimate, with room for a few threats at each node.
  std::size_t bytes() const {
    return nodes_.size() * (sizeof(Node) + 11 * sizeof(Set) + 128) + children_ * sizeof(Child);
  }

  // `state` has been filled in.
  Node& node_for(const State<Set>& state) {
    Node& node = nodes_[state];
    node.state = state;
    return node;
  }

  void recall(Node& node, const Recollection<Set>& found) {
    if (node.solved()) return;
    node.facts_seen = found.seen;
    if (found.decisive != nullptr) return settle(node, knowledge_.line_of(*found.decisive));
    if (found.threats.empty()) return;
    add_threats(node, found.carriers,
                [&](std::size_t i) { return knowledge_.line_of(*found.threats[i]); });
  }

  // Takes the useful ones among some threats. Only those are passed to `prove`.
  template <typename Prove>
  void add_threats(Node& node, std::span<const Set> carriers, Prove prove) {
    const std::size_t old = node.carriers.size();
    std::vector<Set> all = node.carriers;
    all.insert(all.end(), carriers.begin(), carriers.end());
    const Player attacker = opponent(node.state.mover);
    const Groups<Set> groups(knowledge_.side(attacker), node.state.of(attacker), node.state.free);
    const MustPlay<Set> must(groups, all);
    std::vector<LineId> chosen;
    for (const std::size_t i : must.threats) {
      chosen.push_back(i < old ? node.threats[i] : prove(i - old));
      if (i < old) continue;
      node.threats.push_back(chosen.back());
      node.carriers.push_back(all[i]);
    }
    node.live = must.moves;
    if (!must.moves.empty()) return;
    if (chosen.empty()) throw std::logic_error("a full board meets neither player's goal");
    settle(node, lines_.branch(chosen, node.state.of(attacker), must.kills));
  }

  // Learns from the children that are solved, and drops them.
  void absorb_children(Node& node) {
    for (std::size_t i = 0; i < node.children.size();) {
      const Child child = node.children[i++];
      if (child.node == nullptr || !child.node->solved()) continue;
      node.children.erase(node.children.begin() + static_cast<std::ptrdiff_t>(--i));
      absorb(node, child);
    }
  }

  void set_children(Node& node, std::vector<Child> children) {
    for (const Symmetry& symmetry : knowledge_.symmetries) {
      if (!preserves(symmetry, node.state)) continue;
      for (Child& child : children) {
        child.dominates |= Set::of(symmetry.image[child.move]) - Set::of(child.move);
      }
    }
    children_ += children.capacity();
    node.children = std::move(children);
    node.expanded = true;
  }

  void settle(Node& node, LineId proof) {
    node.proof = proof;
    children_ -= node.children.capacity();
    node.children = std::vector<Child>();
    node.threats = std::vector<LineId>();
    node.carriers = std::vector<Set>();
  }

  // Forgets the nodes, facts and lines that took less than `least_work`, but for the lines in
  // `pinned`, which it renumbers. No thread may be searching.
  void thin(std::uint32_t least_work, std::vector<LineId*> pinned) {
    const auto cheap = [&](const Node& node) { return node.work < least_work; };
    for (auto& [state, node] : nodes_) {
      for (Child& child : node.children) {
        if (child.node == nullptr || !cheap(*child.node)) continue;
        child.guess = child.numbers();
        child.node = nullptr;
      }
      if (cheap(node)) children_ -= node.children.capacity();
    }
    std::erase_if(nodes_, [&](const auto& entry) { return cheap(entry.second); });
    for (auto& [state, node] : nodes_) {
      node.facts_seen = {};
      if (node.solved()) pinned.push_back(&node.proof);
      for (LineId& line : node.threats) pinned.push_back(&line);
    }
    knowledge_.thin(least_work, pinned);
  }

 private:
  struct Hash {
    std::size_t operator()(const State<Set>& state) const { return state.hash(); }
  };

  void absorb(Node& node, const Child& child) {
    const LineId line = knowledge_.unfill(child.node->proof, node.state.after(child.move));
    knowledge_.remember(line, child.node->work);
    if (lines_[line].player == node.state.mover || !lines_[line].owned.meets(node.state.free)) {
      return settle(node, line);
    }
    std::vector<LineId> threats{line};
    for (const Symmetry& symmetry : knowledge_.symmetries) {
      if (preserves(symmetry, node.state)) threats.push_back(lines_.mirror(line, symmetry));
    }
    std::vector<Set> carriers;
    carriers.reserve(threats.size());
    for (const LineId threat : threats) carriers.push_back(lines_[threat].zone & node.state.free);
    add_threats(node, carriers, [&](std::size_t i) { return threats[i]; });
  }

  // Whether the symmetry turns one threat against the mover into another.
  static bool preserves(const Symmetry& symmetry, const State<Set>& state) {
    const Player attacker = opponent(state.mover);
    return symmetry.from == attacker && symmetry.to == attacker &&
           symmetry(state.of(attacker)) == state.of(attacker) && symmetry(state.free) == state.free;
  }

  Knowledge<Set>& knowledge_;
  Lines<Set>& lines_;
  std::unordered_map<State<Set>, Node, Hash> nodes_;
  std::size_t children_ = 0;
};

}  // namespace winproof::connection

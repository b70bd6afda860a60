// The positions that a search has met, and how a proof about one narrows or settles another.
#pragma once

#include <deque>
#include <unordered_map>

#include "search/connection/analysis.hpp"
#include "search/connection/knowledge.hpp"

namespace winproof::connection {
TUNEI(DOM, 1);

template <typename Set>
struct Node {
  struct Child {
    Vertex move;
    float prior;
    Set dominates;  // the moves that cannot win unless this one does
    Node* node = nullptr;
  };

  State<Set> state;
  LineId proof = no_line;  // for the winner, once that is known
  bool expanded = false;
  std::uint16_t visitors = 0;  // threads at or below this node
  float to_win = 1;            // the proof number, for the player to move
  float to_lose = 1;           // and the disproof number
  std::uint64_t work = 0;
  std::array<std::size_t, 2> facts_seen = {};

  Set live;                     // the moves that are worth a search at present
  std::vector<Child> children;  // the most promising first
  std::vector<LineId> threats;  // of the opponent
  std::vector<Set> carriers;    // the free cells of each threat

  bool solved() const { return proof != no_line; }
};

template <typename Set>
class Tree {
 public:
  using Node = connection::Node<Set>;
  using Fact = typename Facts<Set>::Fact;

  explicit Tree(Knowledge<Set>& knowledge) : knowledge_(knowledge), lines_(knowledge.lines) {}

  // An estimate.
  std::size_t bytes() const { return nodes_.size() * (sizeof(Node) + 192) + child_bytes_; }
  void clear() {
    nodes_ = {};
    child_bytes_ = 0;
  }

  Node& node_for(const State<Set>& unfilled) {
    const State<Set> state = filled(knowledge_.sides, unfilled);
    Node& node = nodes_[state];
    node.state = state;
    return node;
  }

  // Applies the facts that were proved since the last look.
  void recall(Node& node) {
    const Player mover = node.state.mover;
    const Fact* best = nullptr;
    const auto consider = [&](const Fact& fact) {
      const Set& free = node.state.free;
      if (best == nullptr || (fact.zone & free).size() < (best->zone & free).size()) best = &fact;
    };
    match(node, mover, consider);
    std::vector<const Fact*> found;
    if (best == nullptr) {
      match(node, opponent(mover), [&](const Fact& fact) {
        fact.owned.meets(node.state.free) ? found.push_back(&fact) : consider(fact);
      });
    }
    if (best != nullptr) return settle(node, knowledge_.line_of(*best));
    if (found.empty()) return;
    std::vector<Set> carriers;
    for (const Fact* fact : found) carriers.push_back(fact->zone & node.state.free);
    add_threats(node, carriers, [&](std::size_t i) { return knowledge_.line_of(*found[i]); });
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

  // Learns from a child that is solved.
  void absorb(Node& node, const typename Node::Child& child) {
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
    for (const LineId threat : threats) carriers.push_back(lines_[threat].zone & node.state.free);
    add_threats(node, carriers, [&](std::size_t i) { return threats[i]; });
  }

  void set_children(Node& node, std::vector<typename Node::Child> children) {
    for (const Symmetry& symmetry : knowledge_.symmetries) {
      if (!preserves(symmetry, node.state)) continue;
      for (auto& child : children)
        child.dominates |= Set::of(symmetry.image[child.move]) - Set::of(child.move);
    }
    child_bytes_ += children.capacity() * sizeof(children[0]);
    node.children = std::move(children);
    node.expanded = true;
  }

  void settle(Node& node, LineId proof) {
    node.proof = proof;
    child_bytes_ -= node.children.capacity() * sizeof(node.children[0]);
    node.children = decltype(node.children)();
    node.threats = std::vector<LineId>();
    node.carriers = std::vector<Set>();
  }

 private:
  struct Hash {
    std::size_t operator()(const State<Set>& state) const { return state.hash(); }
  };

  // Whether the symmetry turns one threat against the mover into another.
  static bool preserves(const Symmetry& symmetry, const State<Set>& state) {
    const Player attacker = opponent(state.mover);
    return symmetry.from == attacker && symmetry.to == attacker &&
           symmetry(state.of(attacker)) == state.of(attacker) && symmetry(state.free) == state.free;
  }

  template <typename Visit>
  void match(Node& node, Player player, Visit visit) {
    const Facts<Set>& facts = knowledge_.facts(player);
    const std::size_t first = std::exchange(node.facts_seen[index_of(player)], facts.size());
    facts.match(node.state.of(player), node.state.free, first, visit);
  }

  Knowledge<Set>& knowledge_;
  Lines<Set>& lines_;
  std::unordered_map<State<Set>, Node, Hash> nodes_;
  std::size_t child_bytes_ = 0;
};

}  // namespace winproof::connection

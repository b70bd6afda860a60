// Decides one contest at a time.
//
// Two searches take turns, for slices that grow. Depth-first proof-number search (Nagai's df-pn)
// finds short wins in large games. A dive, which is alpha-beta with a null window, stays with each
// move until it is settled, and is faster where most of the game must be seen. With compiled rules,
// lemmas, hints or an order of moves, the dives are those of dive.hpp, and get most of the time.
#pragma once

#include <vector>

#include "search/general/dive.hpp"
#include "search/general/table.hpp"

namespace winproof::general {

struct EffortSpent : std::exception {};

struct SearchSetup {
  Move move_count;
  std::size_t memory_bytes;  // for its tables
  bool has_lemmas = false;
  Hints* hints = nullptr;
  HintCounts* hint_counts = nullptr;  // with `hints`
};

class ProofSearch {
 public:
  ProofSearch(Line& line, const Budget& budget, const SearchSetup& setup);

  // Sets the question. A question and its negation share their entries in the table.
  void ask(Player player, const Objective& objective);

  // These take the line's root or a child of its last open node, and leave the line as it was.
  // What the rules or the table say, or else a guess.
  Estimate look_up(Node node) const;
  // Who gets their way.
  Player solve(Node node);

  // For the last open node, whose mover must get their way: the child with the smallest proof.
  Node best_child();
  // The same for a strategy, which follows a hint if that works. Otherwise it prefers an ending,
  // and then a child that it has already.
  Node strategy_child(const std::function<bool(Node)>& is_listed);

  // Takes a result on trust.
  void learn_result(Row position, Player winner);
  // Throws EffortSpent from a solve() that would go past this many expansions in all.
  void limit_effort(std::optional<std::uint64_t> expansions) { effort_limit_ = expansions; }
  // Some positions, one after another, that were being searched when solve() was last stopped.
  std::vector<Word> unfinished() const { return dive_.unfinished(); }

  std::uint64_t expansions() const { return expansions_ + dive_.expansions(); }

 private:
  enum class Style : std::uint8_t { ProofNumbers, Dive };
  struct Frame {
    std::array<float, 2> limit;  // it returns when a cost exceeds its limit,
    std::uint64_t stay_until;    // but not before this many expansions
    std::uint64_t entered;
  };
  struct Choice {
    Estimate estimate = {};  // of the parent
    Node child = 0;
    float runner_up = 0;  // the mover's cost by the second best child
  };

  Word key(Node node) const { return line_.hash(node) ^ salt_; }
  Key result_key(Node node) const { return Key::of(line_.position(node), salt_); }
  bool is_guided() const;
  void take_turns(Node node, std::uint64_t slice);
  std::optional<Node> hinted_child();
  void enter(Node node, const std::array<float, 2>& limit);
  void estimate_children();
  Choice choose() const;
  void descend(const Choice& choice);
  void leave(const Choice& choice);
  void learn(Node winning_child);
  void search(Node node, Style style, std::uint64_t expansions);

  Line& line_;
  const Budget& budget_;
  SearchSetup setup_;
  Table table_;
  Results results_;
  Dive dive_;
  bool shares_results_;  // once the dive has begun
  std::optional<std::uint64_t> effort_limit_;
  Contest contest_;
  Word salt_ = 0;
  std::vector<Frame> frames_;
  std::vector<Estimate> estimates_;  // of each node of the line
  std::array<std::vector<float>, 2>
      success_;  // how often each move has lately been the winning one
  std::uint64_t expansions_ = 0;
};

}  // namespace winproof::general

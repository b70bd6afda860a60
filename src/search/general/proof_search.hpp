// Asks one question at a time: can this player force that objective? So each ending is a win for
// exactly one player.
//
// Two searches take turns on one table, for slices that grow. Depth-first proof-number search
// (Nagai's df-pn) finds short wins in large games. A dive, which is alpha-beta with a null window,
// stays with each move until it is settled, and is faster where most of the game must be seen.
#pragma once

#include <vector>

#include "search/general/line.hpp"
#include "search/general/table.hpp"
#include "trusted/kernel/core/strategy.hpp"

namespace winproof::general {

class ProofSearch {
 public:
  ProofSearch(Line& line, const Budget& budget, Move move_count);

  // Sets the question. A question and its negation share their entries in the table.
  void ask(Player player, const Objective& objective);

  // These take the line's root or a child of its last open node, and leave the line as it was.
  // What the rules or the table say, or else a guess.
  Estimate look_up(Node node) const;
  // Who gets their way.
  Player solve(Node node);

  // For the last open node, whose mover must get their way: the child with the smallest proof.
  Node best_child();

  std::uint64_t expansions() const { return expansions_; }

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
  void enter(Node node, const std::array<float, 2>& limit);
  void estimate_children();
  Choice choose() const;
  void descend(const Choice& choice);
  void leave(const Choice& choice);
  void learn(Node winning_child);
  void search(Node node, Style style, std::uint64_t expansions);

  Line& line_;
  const Budget& budget_;
  Table table_;
  Player player_ = Player::First;
  Objective objective_;
  Word salt_ = 0;
  std::vector<Frame> frames_;
  std::vector<Estimate> estimates_;  // of each node of the line
  std::array<std::vector<float>, 2>
      success_;  // how often each move has lately been the winning one
  std::uint64_t expansions_ = 0;
};

}  // namespace winproof::general

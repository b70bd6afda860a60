// The line of play that a depth-first walk has open, with the children of each position on it.
// It lives on the heap, so a game may be millions of moves long. Every position that it makes is
// checked, and a fault in the rules is reported with the moves that reach it.
#pragma once

#include <string>
#include <vector>

#include "search/general/expander.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof::general {

// Nodes are numbered in stack order. Node 0 is the root.
using Node = std::size_t;

class Line {
 public:
  Line(const Ruleset& ruleset, const SearchRules& rules, const Budget& budget);

  void restart(Row root);
  // Makes the children of the root, or of a child of the last open node. It must not be over.
  void open(Node node);
  void close();

  std::size_t depth() const { return open_.size(); }
  Node last() const { return open_.back().node; }
  // The children of the last open node are the nodes from this one up.
  Node first_child() const { return open_.back().first_child; }
  std::size_t node_count() const { return node_count_; }

  Row position(Node node) const { return expander_.position(row(node)); }
  Status status(Node node) const { return expander_.status(row(node)); }
  std::size_t count_moves(Node node) const { return expander_.count_moves(row(node)); }
  Move move_to(Node node) const { return labels_[node].move; }
  // Distinct for positions of up to 64 bits. For wider ones, a clash can only spoil the strategy.
  Word hash(Node node) const { return labels_[node].hash; }

  Row row(Node node) const { return {&rows_[node * expander_.row_words()], expander_.row_words()}; }
  Expander& expander() { return expander_; }

 private:
  struct Label {
    Word hash;
    Move move;
  };
  struct Open {
    Node node;
    Node first_child;
    std::size_t same_bucket;  // as in buckets_
  };

  std::size_t& bucket(Node node) { return buckets_[hash(node) & (buckets_.size() - 1)]; }
  void resize(std::size_t node_count);
  void admit(Node node, Move move);
  [[noreturn]] void ill_formed(Node node, const std::string& fault) const;

  const Ruleset& ruleset_;
  const Budget& budget_;
  Expander expander_;
  std::size_t node_count_ = 0;
  std::vector<Word> rows_;
  std::vector<Label> labels_;
  std::vector<Open> open_;
  std::vector<std::size_t> buckets_;  // the depth of the last open node with such a hash, or 0
  std::vector<Move> moves_;
};

// A bijection that spreads every bit over the word (the finaliser of SplitMix64).
constexpr Word scramble(Word word) {
  word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9U;
  word = (word ^ (word >> 27U)) * 0x94d049bb133111ebU;
  return word ^ (word >> 31U);
}

}  // namespace winproof::general

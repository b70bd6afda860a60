#include "search/general/extraction.hpp"

#include <algorithm>

namespace winproof::general {
namespace {

class Extraction {
 public:
  Extraction(Line& line, ProofSearch& search, StrategyGraph& graph, Objective& reached)
      : line_(line), search_(search), graph_(graph), reached_(reached) {}

  void run() {
    visit(0);
    if (line_.status(0).over) graph_.add(line_.position(0));
    while (!pending_.empty()) {
      Pending& top = pending_.back();
      if (top.next < top.end) {
        visit(top.next++);
        continue;
      }
      graph_.add(line_.position(line_.last()), top.move);
      pending_.pop_back();
      line_.close();
    }
  }

 private:
  // The children of an open node that the strategy has yet to cover.
  struct Pending {
    Node next;
    Node end;
    Move move;
  };

  bool is_listed(Node node) const {
    return graph_.positions->find(line_.position(node)).has_value();
  }

  void note_ending(const Status& status) {
    const std::size_t own = index_of(graph_.player);
    if (!status.won[own]) {
      using Result = Objective::Result;
      reached_.result =
          std::min(reached_.result, status.won[1 - own] ? Result::Any : Result::NotLose);
    }
    reached_.own_score_at_least = std::min(reached_.own_score_at_least, status.score[own]);
    reached_.other_score_at_most = std::max(reached_.other_score_at_most, status.score[1 - own]);
  }

  void visit(Node node) {
    const Status status = line_.status(node);
    if (status.over) {
      note_ending(status);
      return;
    }
    if (is_listed(node)) return;
    line_.open(node);
    if (status.mover == graph_.player) {
      const Node child = search_.strategy_child([this](Node other) { return is_listed(other); });
      pending_.push_back({child, child + 1, line_.move_to(child)});
    } else {
      pending_.push_back({line_.first_child(), line_.node_count(), 0});
    }
  }

  Line& line_;
  ProofSearch& search_;
  StrategyGraph& graph_;
  Objective& reached_;
  std::vector<Pending> pending_;
};

}  // namespace

void extract_strategy(Line& line, ProofSearch& search, StrategyGraph& graph, Objective& reached) {
  Extraction(line, search, graph, reached).run();
}

}  // namespace winproof::general

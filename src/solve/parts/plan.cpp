#include "solve/parts/plan.hpp"

#include <algorithm>
#include <set>

namespace winproof::parts {
namespace {

// Every cut risks a wrong guess, and costs are rough, so a subgoal may look this many fair shares.
constexpr double tolerated_excess = 4;
constexpr std::size_t cuts_per_part = 2;
constexpr int most_drafts = 4;

struct Leaf {
  Subgoal subgoal;
  Position position;
  double cost = 1;

  Question question() const { return {position, subgoal.asked}; }
};

double cost_of_refuting(const std::vector<Prospect>& prospects) {
  double sum = 0;
  for (const Prospect& prospect : prospects) sum += prospect.to_refute;
  return sum;
}

double promise(const Prospect& prospect) { return prospect.to_refute / (1 + prospect.to_prove); }

class Planner {
 public:
  Planner(const Task& task, Searcher& searcher, const PlanOptions& options)
      : task_(task), game_(task.ruleset.game()), searcher_(searcher), options_(options) {}

  Plan run() {
    // Half of the time goes to the task's own questions. A refuted guess starts a new draft.
    double seconds = options_.probe_seconds / 2;
    for (int draft = 1;; ++draft, seconds /= 4) {
      leaves_.clear();
      keys_.clear();
      add_roots(seconds);
      if (refine() || draft == most_drafts) return deal();
    }
  }

 private:
  std::vector<Prospect> candidates(const Leaf& leaf) {
    std::vector<Prospect> list = searcher_.prospects(leaf.question());
    std::erase_if(list, [](const Prospect& prospect) { return prospect.dominated; });
    return list;
  }

  Leaf after(Leaf leaf, Move move) const {
    leaf.position = game_.play(leaf.position, move);
    leaf.subgoal.moves.push_back(move);
    return leaf;
  }

  bool is_new(const Leaf& leaf) { return keys_.insert(searcher_.key(leaf.question())).second; }

  void add_roots(double seconds) {
    const Player mover = game_.mover(task_.position);
    const Leaf root{{mover, mover, 0, {}}, task_.position};
    std::vector<Leaf> roots;
    for (const Move move :
         task_.all_moves ? game_.legal_moves(root.position) : std::vector<Move>()) {
      Leaf child = after(root, move);
      child.subgoal.given = 1;
      if (is_new(child)) roots.push_back(std::move(child));
    }
    if (roots.empty()) roots.push_back(root);
    bool mover_wins = options_.likely_win;
    for (const Leaf& leaf : roots) {
      if (add_root(leaf, seconds / static_cast<double>(roots.size())) == mover) mover_wins = true;
    }
    if (mover_wins || !searcher_.has_draws()) return;
    add_root({{opponent(mover), mover, 0, {}}, task_.position}, seconds / 2);
  }

  // Returns who gets their way, if the probe finds out. Its proof numbers say little about that, so
  // the favourite is whoever moves second: then all moves are tried at once.
  std::optional<Player> add_root(Leaf leaf, double seconds) {
    const auto known = searcher_.attempt(leaf.question(), after_cpu_seconds(seconds));
    if (known) return known;
    leaf.subgoal.favourite =
        options_.likely_win ? leaf.subgoal.asked : opponent(game_.mover(leaf.position));
    leaf.cost += cost_of_refuting(candidates(leaf));
    leaves_.push_back(std::move(leaf));
    return std::nullopt;
  }

  // False if it found a guess to be wrong.
  bool refine() {
    for (std::size_t cuts = 0; cuts < cuts_per_part * options_.parts && !leaves_.empty(); ++cuts) {
      double total = 0;
      for (const Leaf& leaf : leaves_) total += leaf.cost;
      const auto dearest = std::ranges::max_element(leaves_, {}, &Leaf::cost);
      const bool fair =
          dearest->cost <= tolerated_excess * total / static_cast<double>(options_.parts);
      if (fair && leaves_.size() >= options_.parts) break;
      Leaf leaf = std::move(*dearest);
      leaves_.erase(dearest);
      if (!cut(std::move(leaf))) return false;
    }
    return true;
  }

  // Plays the favourite's best move, and replaces the leaf by the opponent's replies. The favourite
  // is then to move in each, so whoever gets that subgoal chooses the move.
  bool cut(Leaf leaf) {
    const double seconds = options_.probe_seconds / static_cast<double>(2 * options_.parts);
    for (;;) {
      const auto known = searcher_.attempt(leaf.question(), after_cpu_seconds(seconds));
      if (known == leaf.subgoal.favourite) return true;
      const std::vector<Prospect> moves = known ? std::vector<Prospect>() : candidates(leaf);
      if (moves.empty()) {
        leaves_.push_back(std::move(leaf));
        return !known;
      }
      if (game_.mover(leaf.position) != leaf.subgoal.favourite) {
        add_replies(leaf, moves);
        return true;
      }
      leaf = after(leaf, std::ranges::max(moves, {}, promise).move);
    }
  }

  void add_replies(const Leaf& leaf, const std::vector<Prospect>& replies) {
    const double total = cost_of_refuting(replies);
    for (const Prospect& reply : replies) {
      Leaf child = after(leaf, reply.move);
      child.cost *= total > 0 ? reply.to_refute / total : 0;
      if (is_new(child)) leaves_.push_back(std::move(child));
    }
  }

  // The dearest first, each to the part that has least so far.
  Plan deal() {
    std::ranges::stable_sort(leaves_, std::greater(), &Leaf::cost);
    Plan plan(options_.parts);
    std::vector<double> loads(options_.parts);
    for (Leaf& leaf : leaves_) {
      const auto lightest = std::ranges::min_element(loads);
      *lightest += leaf.cost;
      plan[static_cast<std::size_t>(lightest - loads.begin())].push_back(std::move(leaf.subgoal));
    }
    return plan;
  }

  const Task& task_;
  const Game& game_;
  Searcher& searcher_;
  PlanOptions options_;
  std::vector<Leaf> leaves_;
  std::set<Bits> keys_;
};

}  // namespace

std::vector<Question> Subgoal::path(const Task& task) const {
  const Game& game = task.ruleset.game();
  std::vector<Question> path{{task.position, asked}};
  for (const Move move : moves) {
    const Position& position = path.back().position;
    require(move < game.move_count() && !game.holds(game.rules().over, position) &&
                game.holds(game.rules().legal, position, move),
            "a subgoal has an illegal move");
    path.push_back({game.play(position, move), asked});
  }
  return path;
}

Plan make_plan(const Task& task, Searcher& searcher, const PlanOptions& options) {
  return Planner(task, searcher, options).run();
}

}  // namespace winproof::parts

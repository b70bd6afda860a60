// Long solves of any game. What is saved is strategy graphs. Their positions come after their
// children, so searching them in order refills the table at one expansion each.
#include <algorithm>
#include <chrono>
#include <future>

#include "search/general/extraction.hpp"
#include "search/general/solver.hpp"
#include "solve/methods/factories.hpp"
#include "solve/parts/searcher.hpp"
#include "trusted/check/records.hpp"

namespace winproof::parts {
namespace {

constexpr Objective forced_win{Objective::Result::Win};
constexpr Objective no_loss{Objective::Result::NotLose};
constexpr float least_expansions_saved = 32;

// For each player that a question may ask about: their strategy to win, and the opponent's to
// prevent it.
class Strategies {
 public:
  explicit Strategies(const Game& game) {
    for (const Player player : both_players) {
      graphs_.emplace_back(game, player, forced_win);
      graphs_.emplace_back(game, opponent(player), no_loss);
    }
  }

  StrategyGraph& of(Player asked, Player winner) {
    return graphs_[2 * index_of(asked) + (winner == asked ? 0 : 1)];
  }
  std::span<const StrategyGraph> all() const { return graphs_; }

  void write(CertificateWriter& writer) const {
    for (const StrategyGraph& graph : graphs_) {
      if (!graph.moves.empty()) writer.strategy(graph);
    }
  }

 private:
  std::vector<StrategyGraph> graphs_;
};

// While it lives, stops `slice` as soon as the time is up or `budget` is stopped.
class SliceTimer {
 public:
  SliceTimer(Budget& slice, const Budget& budget, const Until& until)
      : slice_(slice), watcher_(std::async(std::launch::async, [&, ended = end_.get_future()] {
          while (ended.wait_for(std::chrono::milliseconds(2)) == std::future_status::timeout) {
            if (budget.stop_reason() != nullptr || until()) return slice.stop("the slice is over");
          }
        })) {}
  SliceTimer(const SliceTimer&) = delete;
  SliceTimer& operator=(const SliceTimer&) = delete;

  ~SliceTimer() {
    end_.set_value();
    watcher_.wait();
    slice_.stop(nullptr);
  }

 private:
  Budget& slice_;
  std::promise<void> end_;
  std::future<void> watcher_;
};

class GeneralSearcher final : public Searcher {
 public:
  GeneralSearcher(const Task& task, const Budget& budget)
      : task_(task),
        game_(task.ruleset.game()),
        budget_(budget),
        line_(task.ruleset, like(budget, slice_)),
        search_(line_, slice_, game_.move_count()),
        rule_(game_),
        kept_(game_),
        visited_{PositionSet(game_.position_width()), PositionSet(game_.position_width())} {
    GeneralSolver(task.ruleset, budget).survey(task.position);
  }

  bool has_draws() const override { return true; }

  std::optional<Player> attempt(const Question& question, const Until& until) override {
    pose(question);
    PositionSet& visited = visited_[index_of(question.player)];
    visited.insert(question.position.words());
    const SliceTimer timer(slice_, budget_, until);
    try {
      return search_.solve(0);
    } catch (const LimitReached&) {
      for (; line_.depth() > 0; line_.close()) visited.insert(line_.position(line_.last()));
      if (slice_.stop_reason() == nullptr) throw;
    }
    budget_.poll();
    return std::nullopt;
  }

  std::optional<Player> glance(const Question& question) override {
    budget_.poll();
    pose(question);
    if (!search_.look_up(0).settled()) {
      const std::size_t own = index_of(line_.status(0).mover);
      line_.open(0);
      bool wins = false;
      bool open = false;
      for (general::Node child = line_.first_child(); child < line_.node_count(); ++child) {
        const general::Estimate estimate = search_.look_up(child);
        wins = wins || estimate.cost[own] == 0;
        open = open || !estimate.settled();
      }
      line_.close();
      if (open && !wins) return std::nullopt;
    }
    return search_.solve(0);
  }

  std::vector<Prospect> prospects(const Question& question) override {
    pose(question);
    const std::size_t own = index_of(line_.status(0).mover);
    line_.open(0);
    std::vector<Prospect> list;
    for (general::Node child = line_.first_child(); child < line_.node_count(); ++child) {
      const general::Estimate estimate = search_.look_up(child);
      if (estimate.cost[1 - own] == 0) continue;
      list.push_back({line_.move_to(child), estimate.cost[own], estimate.cost[1 - own], false});
    }
    return list;
  }

  Bits key(const Question& question) const override {
    Bits key = question.position;
    key.append(Bits::of(1, index_of(question.player)));
    return key;
  }

  void save_all(CertificateWriter& writer) override {
    for (const Player player : both_players) harvest(player);
    kept_.write(writer);
  }

  void save(std::span<const Question> answered, CertificateWriter& writer) override {
    strategies_for(answered).write(writer);
  }

  void learn(Record record, Decoder& in) override {
    require(record == Record::Strategy, "a record is not an explicit strategy");
    const StrategyGraph graph = read_strategy(in, game_);
    require(graph.objective.implies(no_loss), "a strategy does not decide who wins");
    rule_.prove(graph, {}, budget_.threads);
    const Player asked =
        graph.objective.implies(forced_win) ? graph.player : opponent(graph.player);
    StrategyGraph& kept = kept_.of(asked, graph.player);
    for (std::size_t node = 0; node < graph.moves.size(); ++node) {
      if (kept.positions->find(graph.positions->row(node))) continue;
      budget_.poll();
      kept.add(graph.positions->row(node), graph.moves[node]);
      pose({graph.positions->at(node), asked});
      search_.solve(0);
    }
  }

  Solution certify(std::span<const Question> answered) override {
    const Position& root = task_.position;
    const Strategies strategies = strategies_for(answered);
    CertificateWriter writer(task_.ruleset);
    if (game_.rules().score[0]) {
      certify_with_scores(strategies, writer);
    } else {
      strategies.write(writer);
    }
    return {task_.all_moves ? writer.claim_moves(root) : writer.claim_outcome(root),
            first_move(strategies)};
  }

 private:
  static Budget& like(const Budget& budget, Budget& slice) {
    slice.memory_bytes = budget.memory_bytes;
    slice.on_progress = budget.on_progress;
    return slice;
  }

  void pose(const Question& question) {
    line_.restart(question.position);
    search_.ask(question.player, forced_win);
  }

  void extract(const Question& question, Strategies& strategies) {
    pose(question);
    StrategyGraph& graph = strategies.of(question.player, search_.solve(0));
    Objective reached;
    general::extract_strategy(line_, search_, graph, reached);
  }

  Strategies strategies_for(std::span<const Question> answered) {
    Strategies strategies(game_);
    for (const Question& question : answered) extract(question, strategies);
    return strategies;
  }

  // Walks the open part of the search, and keeps the strategies of the settled positions around it.
  void harvest(Player asked) {
    PositionSet dear = visited_[index_of(asked)];
    for (std::size_t next = 0; next < dear.size(); ++next) {
      const Question question{dear.at(next), asked};
      pose(question);
      if (search_.look_up(0).settled()) {
        extract(question, kept_);
        continue;
      }
      line_.open(0);
      for (general::Node child = line_.first_child(); child < line_.node_count(); ++child) {
        if (search_.look_up(child).work >= least_expansions_saved)
          dear.insert(line_.position(child));
      }
    }
  }

  // The general solver also settles the goal values, with a search of its own if they need one.
  void certify_with_scores(const Strategies& strategies, CertificateWriter& writer) const {
    GeneralSolver solver(task_.ruleset, budget_);
    for (const StrategyGraph& graph : strategies.all()) {
      for (std::size_t node = 0; node < graph.moves.size(); ++node) {
        solver.can_force(graph.positions->at(node), graph.player, graph.objective);
      }
    }
    solver.certify(task_.position, task_.all_moves, writer);
  }

  std::optional<Move> first_move(const Strategies& strategies) const {
    if (game_.holds(game_.rules().over, task_.position)) return std::nullopt;
    for (const StrategyGraph& graph : strategies.all()) {
      const auto node = graph.positions->find(task_.position.words());
      if (node && graph.player == game_.mover(task_.position)) return graph.moves[*node];
    }
    return std::nullopt;
  }

  const Task& task_;
  const Game& game_;
  const Budget& budget_;
  Budget slice_;  // the search stops only through this
  general::Line line_;
  general::ProofSearch search_;
  StrategyRule rule_;
  Strategies kept_;
  // Where attempts began or were cut short. The table lacks the work that went into those.
  std::array<PositionSet, 2> visited_;
};

}  // namespace

std::unique_ptr<Searcher> make_general_searcher(const Task& task, const Budget& budget) {
  return std::make_unique<GeneralSearcher>(task, budget);
}

}  // namespace winproof::parts

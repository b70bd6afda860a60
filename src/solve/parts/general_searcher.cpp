// Long solves of any game. What is saved is strategies, with the proofs of any lemmas that they
// cite. Reading one refills the table.
#include <algorithm>
#include <chrono>
#include <future>

#include "search/general/extraction.hpp"
#include "search/general/solver.hpp"
#include "search/lemmas/cited_strategy.hpp"
#include "solve/guidance.hpp"
#include "solve/methods/factories.hpp"
#include "solve/parts/searcher.hpp"
#include "trusted/check/cited_record.hpp"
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
        lemmas_(load_lemmas(task.ruleset, task.search, like(budget, slice_))),
        guide_(task.ruleset, lemmas_.get()),
        searches_(task.ruleset, guide_.rules(), slice_),
        rule_(game_),
        kept_(game_),
        visited_{PositionSet(game_.position_width()), PositionSet(game_.position_width())} {
    if (!guide_.cites()) GeneralSolver(task.ruleset, budget).survey(task.position);
    if (task.search.hints)
      unused_hints_ = load_hints(task.ruleset, *task.search.hints, searches_, budget);
  }

  bool has_draws() const override { return true; }

  std::optional<Player> attempt(const Question& question, const Until& until) override {
    auto& [line, search] = pose_reduced(question);
    PositionSet& visited = visited_[index_of(question.player)];
    visited.insert(question.position.words());
    const SliceTimer timer(slice_, budget_, until);
    try {
      return search.solve(0);
    } catch (const LimitReached&) {
      for (; line.depth() > 0; line.close()) visited.insert(line.position(line.last()));
      const std::vector<Word> open = search.unfinished();
      const std::size_t words = question.position.words().size();
      for (std::size_t first = 0; first < open.size(); first += words)
        visited.insert(std::span(open).subspan(first, words));
      if (slice_.stop_reason() == nullptr) throw;
    }
    budget_.poll();
    return std::nullopt;
  }

  std::optional<Player> glance(const Question& question) override {
    budget_.poll();
    auto& [line, search] = pose_reduced(question);
    if (!search.look_up(0).settled()) {
      const std::size_t own = index_of(line.status(0).mover);
      line.open(0);
      bool wins = false;
      bool open = false;
      for (general::Node child = line.first_child(); child < line.node_count(); ++child) {
        const general::Estimate estimate = search.look_up(child);
        wins = wins || estimate.cost[own] == 0;
        open = open || !estimate.settled();
      }
      line.close();
      if (open && !wins) return std::nullopt;
    }
    return search.solve(0);
  }

  std::vector<Prospect> prospects(const Question& question) override {
    auto& [line, search] = pose(question);
    if (search.look_up(0).settled() && guide_.cites()) return {};
    const std::size_t own = index_of(line.status(0).mover);
    line.open(0);
    std::vector<Prospect> list;
    for (general::Node child = line.first_child(); child < line.node_count(); ++child) {
      const general::Estimate estimate = search.look_up(child);
      if (estimate.cost[1 - own] == 0) continue;
      list.push_back({line.move_to(child), estimate.cost[own], estimate.cost[1 - own], false});
    }
    return list;
  }

  Bits key(const Question& question) const override {
    Bits key = question.position;
    key.append(Bits::of(1, index_of(question.player)));
    return key;
  }

  void save_all(CertificateWriter& writer) override {
    std::vector<Question> settled;
    for (const Player player : both_players) harvest(player, settled);
    if (guide_.cites()) return write_cited(settled, writer);
    for (const Question& question : settled) extract(question, kept_);
    kept_.write(writer);
  }

  void save(std::span<const Question> answered, CertificateWriter& writer) override {
    guide_.cites() ? write_cited(answered, writer) : strategies_for(answered).write(writer);
  }

  void learn(Record record, Decoder& in, std::vector<Theorem>& earlier) override {
    if (record == Record::Strategy) return learn_strategy(read_strategy(in, game_), earlier);
    require(guide_.cites(), "a record is not an explicit strategy");
    if (record == Record::CitingStrategy) return learn_cited(in, earlier);
    require(record == Record::Lemma, "a record is neither a strategy nor a lemma");
    const Lemma lemma = read_lemma(in, game_);
    earlier.push_back(Calculus::prove(game_, lemma, earlier, read_refutation(in)));
  }

  Solution certify(std::span<const Question> answered) override {
    const Position& root = task_.position;
    CertificateWriter writer(task_.ruleset);
    if (game_.rules().score[0]) {
      certify_with_scores(strategies_for(answered), writer);
    } else {
      save(answered, writer);
    }
    return {task_.all_moves ? writer.claim_moves(root) : writer.claim_outcome(root),
            searches_.best_move(root), search_report(lemmas_.get(), searches_, unused_hints_)};
  }

 private:
  static Budget& like(const Budget& budget, Budget& slice) {
    slice.threads = budget.threads;
    slice.memory_bytes = budget.memory_bytes;
    slice.on_progress = budget.on_progress;
    return slice;
  }

  general::Searches::One& pose(const Question& question) {
    return searches_.pose(question.position.words(), question.player);
  }
  general::Searches::One& pose_reduced(const Question& question) {
    return searches_.pose_reduced(question.position.words(), question.player);
  }

  void extract(const Question& question, Strategies& strategies) {
    auto& [line, search] = pose(question);
    StrategyGraph& graph = strategies.of(question.player, search.solve(0));
    Objective reached;
    general::extract_strategy(line, search, graph, reached);
  }

  void write_cited(std::span<const Question> answered, CertificateWriter& writer) {
    lemmas::CitedStrategy strategy(task_.ruleset, guide_, searches_, slice_);
    for (const Question& question : answered) strategy.add(question.position, question.player);
    strategy.write(writer);
  }

  // Its positions come after their children, so searching them in order takes one expansion each.
  void learn_strategy(const StrategyGraph& graph, std::vector<Theorem>& earlier) {
    require(graph.objective.implies(no_loss), "a strategy does not decide who wins");
    Theorem theorem = rule_.prove(graph, {}, budget_.threads);
    if (guide_.cites()) earlier.push_back(std::move(theorem));
    const Player asked =
        graph.objective.implies(forced_win) ? graph.player : opponent(graph.player);
    StrategyGraph& kept = kept_.of(asked, graph.player);
    for (std::size_t node = 0; node < graph.moves.size(); ++node) {
      if (kept.positions->find(graph.positions->row(node))) continue;
      budget_.poll();
      kept.add(graph.positions->row(node), graph.moves[node]);
      pose_reduced({graph.positions->at(node), asked}).search.solve(0);
      if (guide_.cites()) visited_[index_of(asked)].insert(graph.positions->row(node));
    }
  }

  void learn_cited(Decoder& in, std::vector<Theorem>& earlier) {
    CitedProof proof;
    for (Theorem& theorem : read_cited_strategy(in, game_, earlier, budget_, &proof)) {
      const Forces& roots = *earlier.emplace_back(std::move(theorem)).as<Forces>();
      const Player asked =
          roots.objective.implies(forced_win) ? roots.player : opponent(roots.player);
      for (std::size_t i = 0; i < roots.positions->size(); ++i)
        visited_[index_of(asked)].insert(roots.positions->row(i));
    }
    const std::size_t words = task_.position.words().size();
    for (const Aim aim : all_aims) {
      for (std::span<const Word> rest = proof.reached[aim.number()]; !rest.empty();
           rest = rest.subspan(words)) {
        searches_.pose(rest.first(words), lemmas::asked_by(aim))
            .search.learn_result(rest.first(words), aim.player);
      }
    }
  }

  Strategies strategies_for(std::span<const Question> answered) {
    Strategies strategies(game_);
    for (const Question& question : answered) extract(question, strategies);
    return strategies;
  }

  // Walks the open part of the search, and lists the settled positions around it.
  void harvest(Player asked, std::vector<Question>& settled) {
    PositionSet dear = visited_[index_of(asked)];
    for (std::size_t next = 0; next < dear.size(); ++next) {
      const Question question{dear.at(next), asked};
      auto& [line, search] = pose_reduced(question);
      if (search.look_up(0).settled()) {
        settled.push_back(question);
        continue;
      }
      line.open(0);
      for (general::Node child = line.first_child(); child < line.node_count(); ++child) {
        if (search.look_up(child).work >= least_expansions_saved) dear.insert(line.position(child));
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

  const Task& task_;
  const Game& game_;
  const Budget& budget_;
  Budget slice_;  // the search stops only through this
  std::unique_ptr<LemmaSet> lemmas_;
  lemmas::Guide guide_;
  general::Searches searches_;
  std::optional<Unused> unused_hints_;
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

// The engine for one size of bitboard: hands problems to threads, and keeps within the budget.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <future>
#include <unordered_set>

#include "search/connection/transcript.hpp"
#include "search/connection/worker.hpp"

namespace winproof::connection {

template <typename Set>
class Search final : public Engine {
 public:
  Search(const Goals& goals, const Budget& budget)
      : goals_(goals), budget_(budget), shared_(goals, budget.memory_bytes / 8) {
    shared_.after_each_node = [this] { keep_within_budget(); };
  }

  void solve(std::span<const Problem> problems, std::span<std::optional<Answer>> answers,
             std::uint64_t most_nodes) override {
    last_node_ = shared_.nodes + std::min(most_nodes, ~shared_.nodes);
    plan(problems, answers);
    while (open_tasks() > 0 && shared_.nodes < last_node_) {
      if (bytes() > allowance()) {
        collect((shared_.nodes - std::exchange(last_collection_, shared_.nodes)) / 4);
      }
      shared_.pause = false;
      std::vector<std::future<void>> helpers;
      for (unsigned i = 1; i < budget_.threads; ++i) {
        helpers.push_back(std::async(std::launch::async, [this] { work(); }));
      }
      work();
      for (auto& helper : helpers) helper.get();
    }
  }

  ZoneStream transcribe(std::span<const std::size_t> result_ids,
                        std::vector<std::uint32_t>& numbers) const override {
    Transcript<Set> transcript(shared_.knowledge.lines);
    for (const std::size_t id : result_ids) numbers.push_back(transcript.number(results_.at(id)));
    return std::move(transcript).stream();
  }

  ZoneStream unsealed(Player player, std::uint32_t least_work) const override {
    return unsealed_facts(player, least_work).stream();
  }

  void seal(std::uint32_t least_work) override {
    for (const Player player : both_players) {
      Transcript<Set> transcript = unsealed_facts(player, least_work);
      sealed_lines_[index_of(player)] = transcript.end();
      shared_.knowledge.lines.sealed = std::move(transcript).numbers();
    }
  }

  void unseal() override {
    shared_.knowledge.lines.sealed.clear();
    sealed_lines_ = {};
  }

  void learn(Player player, std::span<const ZoneLine> lines) override {
    budget_.poll();
    std::optional<Lesson<Set>>& lesson = lessons_[index_of(player)];
    (lesson ? *lesson : lesson.emplace(goals_, player)).add(lines, shared_.knowledge);
    if (bytes() > allowance()) collect(no_line);
  }

  void end_lesson() override {
    for (auto& lesson : lessons_) lesson.reset();
  }

  std::vector<Prospect> prospects(const Problem& problem) override {
    State<Set> state{{Set::of(problem.stones[0]), Set::of(problem.stones[1])}, {}, problem.mover};
    state.free = shared_.knowledge.sides[0].all - state.stones[0] - state.stones[1];
    const Node<Set>& node = shared_.tree.node_for(filled(shared_.knowledge.sides, state));
    Set moves = node.live;
    for (const auto& child : node.children) {
      if (moves.has(child.move)) moves -= child.dominates;
    }
    std::vector<Prospect> list;
    for (const auto& child : node.children) {
      if (!node.live.has(child.move)) continue;
      const ProofNumbers& numbers = child.numbers();
      list.push_back({child.move, numbers.to_lose, numbers.to_win, !moves.has(child.move)});
    }
    return list;
  }

  Statistics statistics() const override { return {shared_.nodes, collections_}; }
  Shared<Set>& shared() { return shared_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Task {
    State<Set> state;
    std::optional<Answer>* answer;
    bool twin;  // of an earlier task, under a symmetry
    unsigned workers = 0;
    const Node<Set>* root = nullptr;
  };

  Transcript<Set> unsealed_facts(Player player, std::uint32_t least_work) const {
    const Knowledge<Set>& knowledge = shared_.knowledge;
    Transcript<Set> transcript(knowledge.lines, knowledge.lines.sealed,
                               sealed_lines_[index_of(player)]);
    for (std::size_t tier = 0; tier < Knowledge<Set>::tiers; ++tier) {
      const Facts<Set>& facts = knowledge.index(Knowledge<Set>::index_for(player, tier));
      for (std::size_t i = 0; i < facts.size(); ++i) {
        if (facts[i].symmetry == nullptr && facts[i].work >= least_work)
          transcript.number(facts[i].line);
      }
    }
    return transcript;
  }

  void plan(std::span<const Problem> problems, std::span<std::optional<Answer>> answers) {
    tasks_.clear();
    first_open_ = 0;
    std::unordered_set<Word> planned;
    for (std::size_t i = 0; i < problems.size(); ++i) {
      State<Set> state{
          {Set::of(problems[i].stones[0]), Set::of(problems[i].stones[1])}, {}, problems[i].mover};
      state.free = shared_.knowledge.sides[0].all - state.stones[0] - state.stones[1];
      bool twin = false;
      for (const Symmetry& symmetry : shared_.knowledge.symmetries) {
        if (symmetry.from != symmetry.to) continue;
        const State<Set> image{{symmetry(state.stones[0]), symmetry(state.stones[1])},
                               symmetry(state.free),
                               state.mover};
        twin = twin || planned.contains(image.hash());
      }
      planned.insert(state.hash());
      tasks_.push_back({state, &answers[i], twin});
    }
    std::ranges::stable_sort(tasks_, {}, &Task::twin);
  }

  std::size_t open_tasks() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(tasks_, [](const Task& task) { return !*task.answer; }));
  }

  // Threads take a task each, and share one only when there are no more.
  Task* next_task() {
    while (first_open_ < tasks_.size() && *tasks_[first_open_].answer) ++first_open_;
    Task* best = nullptr;
    for (Task& task : std::span(tasks_).subspan(first_open_)) {
      if (*task.answer) continue;
      if (best != nullptr && (best->workers == 0 || task.twin != best->twin)) break;
      if (best == nullptr || task.workers < best->workers) best = &task;
    }
    return best;
  }

  void work() {
    Worker<Set> worker(shared_);
    try {
      for (Task* task = next_task(); task != nullptr && !shared_.pause; task = next_task()) {
        ++task->workers;
        attempt(*task, worker);
        --task->workers;
      }
    } catch (...) {
      shared_.pause = true;
      throw;
    }
  }

  void attempt(Task& task, Worker<Set>& worker) {
    budget_.poll();
    // Fill-in may break a symmetry, so look for a known proof before it.
    Node<Set> plain;
    plain.state = task.state;
    worker.recall(plain);
    LineId line = plain.proof;
    if (!plain.solved()) {
      Node<Set>& root = shared_.tree.node_for(filled(shared_.knowledge.sides, task.state));
      task.root = &root;
      worker.search(root);
      task.root = nullptr;
      if (!root.solved()) return;
      line = shared_.knowledge.unfill(root.proof, task.state);
      shared_.knowledge.remember(line, Knowledge<Set>::most_work);
    }
    if (*task.answer) return;
    const auto& proof = shared_.knowledge.lines[line];
    const std::size_t cells = goals_.graphs[0]->cells;
    const Set key = proof.owned & task.state.free;
    *task.answer = {proof.player, key.empty() ? std::nullopt : std::optional(key.first()),
                    results_.size(), Bits(cells, proof.owned.words), Bits(cells, proof.zone.words)};
    results_.push_back(line);
  }

  // The rest is for vectors that double, and for the certificate.
  std::size_t allowance() const { return budget_.memory_bytes / 2; }
  std::size_t bytes() const { return shared_.knowledge.bytes() + shared_.tree.bytes(); }

  void keep_within_budget() {
    budget_.poll();
    if (shared_.nodes >= last_node_ || bytes() > allowance()) shared_.pause = true;
    if (budget_.on_progress && shared_.nodes % 64 == 0 && Clock::now() >= next_report_) report();
  }

  // Forgets what was cheapest, up to `most_work`. To forget most of the work since the last time
  // would only send the search round in circles.
  void collect(std::uint64_t most_work) {
    ++collections_;
    for (std::uint32_t least_work = 2; bytes() > allowance() / 3 * 2; least_work *= 2) {
      if (least_work > std::min<std::uint64_t>(most_work, 1U << 12U)) {
        throw LimitReached("the proof does not fit in the memory allowed");
      }
      std::vector<LineId*> pinned;
      for (LineId& line : results_) pinned.push_back(&line);
      for (std::optional<Lesson<Set>>& lesson : lessons_) {
        if (!lesson) continue;
        for (LineId& line : lesson->ids) pinned.push_back(&line);
      }
      shared_.tree.thin(least_work, std::move(pinned));
    }
  }

  void report() {
    const std::chrono::duration<double> elapsed = Clock::now() - started_;
    next_report_ = Clock::now() + std::chrono::seconds(2);
    std::string numbers;
    for (const Task& task : tasks_) {
      if (task.root == nullptr) continue;
      // Proof numbers are guesses, and may stay near 0 for long. The open moves are a fact.
      numbers += fmt::format(", {} moves still open", task.root->live.size());
    }
    const std::string done =
        tasks_.size() == 1
            ? ""
            : fmt::format(", {} of {} positions done", tasks_.size() - open_tasks(), tasks_.size());
    budget_.progress(fmt::format("{} nodes, {:.0f} a second{}{}, {} MB", shared_.nodes,
                                 static_cast<double>(shared_.nodes) / elapsed.count(), done,
                                 numbers, bytes() >> 20U));
  }

  Goals goals_;
  const Budget& budget_;
  Shared<Set> shared_;
  std::vector<Task> tasks_;
  std::size_t first_open_ = 0;
  std::vector<LineId> results_;
  std::array<std::uint32_t, 2> sealed_lines_ = {};
  std::array<std::optional<Lesson<Set>>, 2> lessons_;
  std::uint64_t last_node_ = 0;
  std::uint64_t collections_ = 0;
  std::uint64_t last_collection_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_report_ = started_ + std::chrono::seconds(2);
};

template <std::size_t Words>
std::unique_ptr<Engine> make_engine_of(const Goals& goals, const Budget& budget) {
  return std::make_unique<Search<CellSet<Words>>>(goals, budget);
}

}  // namespace winproof::connection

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
      : goals_(goals), budget_(budget), shared_(goals) {
    shared_.after_each_node = [this] { keep_within_budget(); };
  }

  void solve(std::span<const Problem> problems, std::span<std::optional<Answer>> answers,
             std::uint64_t most_nodes) override {
    last_node_ = shared_.nodes + std::min(most_nodes, ~shared_.nodes);
    plan(problems, answers);
    while (open_tasks() > 0 && shared_.nodes < last_node_) {
      if (bytes() > allowance()) collect();
      shared_.pause = false;
      std::vector<std::future<void>> helpers;
      for (unsigned i = 1; i < budget_.threads; ++i) {
        helpers.push_back(std::async(std::launch::async, [this] { work(); }));
      }
      work();
      for (auto& helper : helpers) helper.get();
    }
  }

  std::vector<std::uint32_t> transcribe(std::span<const std::size_t> result_ids,
                                        ZoneLineList& out) const override {
    Transcript<Set> transcript(shared_.knowledge.lines, out);
    std::vector<std::uint32_t> numbers;
    for (const std::size_t result_id : result_ids)
      numbers.push_back(transcript.number(results_.at(result_id)));
    return numbers;
  }

  void save(Player player, std::uint32_t least_work, ZoneLineList& out) const override {
    Transcript<Set> transcript(shared_.knowledge.lines, out);
    for (std::size_t tier = 0; tier < Knowledge<Set>::tiers; ++tier) {
      const Facts<Set>& facts = shared_.knowledge.index(Knowledge<Set>::index_for(player, tier));
      for (std::size_t i = 0; i < facts.size(); ++i) {
        if (facts[i].symmetry == nullptr && facts[i].work >= least_work)
          transcript.number(facts[i].line);
      }
    }
  }

  void learn(Player player, const ZoneLineList& list) override {
    const Graph& graph = *goals_.graphs[index_of(player)];
    ZoneLinks links(graph, goals_.kinds[index_of(player)]);
    for (std::size_t i = 0; i < list.size(); ++i) links.add(list[i]);
    links.finish();
    Lines<Set>& lines = shared_.knowledge.lines;
    std::vector<LineId> ids;
    std::vector<std::uint64_t> work;  // estimated by the size of the derivation
    for (std::size_t i = 0; i < list.size(); ++i) {
      budget_.poll();
      const ZoneLine line = list[i];
      const Link link = links.at(i);
      ids.push_back(read_line(lines, player, line, link, ids));
      const bool whole = link.from == graph.source() && link.to == graph.target();
      std::uint64_t nodes = whole && line.rule == ZoneLine::Rule::Branch ? 1 : 0;
      for (const auto& premise : line.premises) nodes += work[premise.line];
      work.push_back(std::min<std::uint64_t>(nodes, no_line - 1));
      if (whole) shared_.knowledge.remember(ids.back(), work.back());
    }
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

  // Forgets what was cheapest. If that would have to include most of the work since the last time,
  // the search would only go round in circles.
  void collect() {
    ++collections_;
    const std::uint64_t recent = shared_.nodes - std::exchange(last_collection_, shared_.nodes);
    for (std::uint32_t least_work = 2; bytes() > allowance() / 3 * 2; least_work *= 2) {
      if (least_work > std::min<std::uint64_t>(recent / 4, 1U << 12U)) {
        throw LimitReached("the proof does not fit in the memory allowed");
      }
      shared_.tree.thin(least_work, results_);
    }
  }

  void report() {
    const std::chrono::duration<double> elapsed = Clock::now() - started_;
    next_report_ = Clock::now() + std::chrono::seconds(2);
    std::string numbers;
    for (const Task& task : tasks_) {
      if (task.root == nullptr) continue;
      numbers += fmt::format(", proof number {:.0f}, disproof number {:.0f}",
                             task.root->numbers.to_win, task.root->numbers.to_lose);
    }
    budget_.progress(
        fmt::format("{} nodes, {:.0f} a second, {} of {} positions done{}, {} MB", shared_.nodes,
                    static_cast<double>(shared_.nodes) / elapsed.count(),
                    tasks_.size() - open_tasks(), tasks_.size(), numbers, bytes() >> 20U));
  }

  Goals goals_;
  const Budget& budget_;
  Shared<Set> shared_;
  std::vector<Task> tasks_;
  std::size_t first_open_ = 0;
  std::vector<LineId> results_;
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

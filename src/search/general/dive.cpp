#include "search/general/dive.hpp"

#include <algorithm>
#include <future>
#include <utility>

namespace winproof::general {
namespace {

constexpr std::size_t deepest_line = 500;
constexpr std::uint64_t poll_interval = 256;
// In expansions: a shorter run is not worth starting threads for.
constexpr std::uint64_t least_shared_run = 100'000;

// Moves are ordered by a moving average of how often each has won, plus a floor.
constexpr float success_rate = 0.01F;
constexpr float success_floor = 0.05F;
constexpr float failure = 1e-6F;  // not 0, which the average would approach as slow denormals
constexpr double hinted = 1e30;
constexpr double put_off = -1;

}  // namespace

struct Dive::Shared {
  Move move_count;
  Results& results;
  const Hints* hints;
  const Budget& budget;
  Contest contest = {};
  std::uint64_t end = 0;
  bool threaded = false;
  // The keys of open nodes that have taken a while.
  std::vector<std::atomic<Word>> busy = std::vector<std::atomic<Word>>(1U << 12U);
  std::atomic<bool> stop = false;
  std::atomic<bool> gave_up = false;
  alignas(64) std::atomic<std::uint64_t> expansions = 0;

  std::atomic<Word>& busy_slot(const Key& key) { return busy[key.check & (busy.size() - 1)]; }
};

class alignas(64) Dive::Worker {
 public:
  Worker(Shared& shared, Expander& expander) : shared_(shared), expander_(&expander) {
    success_.fill(std::vector<float>(shared.move_count));
  }

  void use_own_copy() { expander_ = &own_expander_.emplace(*expander_); }

  void run(Row root) {
    salt_ = shared_.contest.salt();
    unfinished.clear();
    search(root, Key::of(expander_->position(root), salt_), 0);
    report();
    if (!unwind_to_ || shared_.gave_up) shared_.stop = true;
    unwind_to_.reset();
  }

  std::vector<Word> unfinished;

 private:
  struct Candidate {
    Key key;
    double priority;
    std::size_t index;  // in the frame's moves and rows
  };
  struct Frame {
    Row row;
    Key key;
    bool marked_busy = false;
    std::vector<Move> moves;
    std::vector<Word> rows;
    std::vector<Candidate> candidates;
  };

  // Who gets their way, or nobody if the search unwinds past this node.
  std::optional<Player> search(Row row, const Key& key, std::size_t depth) {
    if (depth == frames_.size()) frames_.push_back(std::make_unique<Frame>());
    Frame& frame = *frames_[depth];
    frame.row = row;
    frame.key = key;
    const std::uint64_t entered = expansions_++;
    if (expansions_ % poll_interval == 0) poll(depth);
    if (depth == deepest_line) give_up();
    std::optional<Player> winner = unwind_to_ ? std::nullopt : decide(frame, depth);
    if (std::exchange(frame.marked_busy, false)) shared_.busy_slot(key) = 0;
    if (winner) {
      shared_.results.store(key, {*winner, Settled::work_of(expansions_ - entered)});
    } else if (unwind_to_ == std::ptrdiff_t(depth)) {
      unwind_to_.reset();
      winner = settled_elsewhere_;
    }
    return winner;
  }

  std::optional<Player> decide(Frame& frame, std::size_t depth) {
    const Player mover = expander_->status(frame.row).mover;
    if (shared_.hints != nullptr) shared_.hints->prefetch(expander_->position(frame.row));
    std::span<Candidate> open;
    if (expand(frame, mover, open) || look_up(mover, open)) return mover;
    if (unwind_to_) return std::nullopt;
    if (open.size() > 1) prioritise(frame, mover, open);
    for (std::size_t tried = 0; tried < open.size(); ++tried) {
      const Candidate& next = choose(open.subspan(tried), tried > 0);
      // The search of a sibling may have passed through it.
      const std::optional<Settled> known =
          tried > 0 ? shared_.results.find(next.key) : std::nullopt;
      const std::optional<Player> winner =
          known ? known->winner : search(child(frame, next.index), next.key, depth + 1);
      if (!winner) return std::nullopt;
      if (winner != mover) continue;
      learn(frame, mover, open.first(tried + 1));
      return mover;
    }
    return opponent(mover);
  }

  Row child(const Frame& frame, std::size_t index) const {
    return {frame.rows.data() + index * expander_->row_words(), expander_->row_words()};
  }

  // True if a move ends the game the mover's way. Otherwise `open` gets those that go on.
  bool expand(Frame& frame, Player mover, std::span<Candidate>& open) {
    const std::size_t count = expander_->list_moves(frame.row, frame.moves);
    if (count > frame.candidates.size()) {
      frame.candidates.resize(count);
      frame.rows.resize((count + compiled::slack) * expander_->row_words());
    }
    if (count == 0) give_up();
    expander_->expand(frame.row, {frame.moves.data(), count}, frame.rows);
    std::size_t kept = 0;
    bool wins = false;
    bool faulty = false;
    for (std::size_t index = 0; index < count; ++index) {
      const Status status = expander_->status(child(frame, index));
      const bool won = winner_at(status) == mover;
      const auto [first, second] = status.won;
      faulty |= (!status.valid) | (status.over & first & second);
      wins |= status.over & won;
      frame.candidates[kept].index = index;
      kept += status.over ? 0 : 1;
    }
    if (faulty) give_up();
    if (wins) return !faulty;
    open = std::span(frame.candidates).first(kept);
    for (Candidate& candidate : open) {
      candidate.key = Key::of(expander_->position(child(frame, candidate.index)), salt_);
      shared_.results.prefetch(candidate.key);
    }
    return false;
  }

  // Without scores it takes no branch.
  Player winner_at(const Status& status) const {
    const Contest& contest = shared_.contest;
    if (!Objective().implies(contest.objective) || !contest.objective.implies({})) {
      return contest.winner_at(status);
    }
    return status.won[index_of(contest.player)] ? contest.player : opponent(contest.player);
  }

  // True if the table has a winning move. Otherwise drops those that it knows to fail.
  bool look_up(Player mover, std::span<Candidate>& open) const {
    std::size_t kept = 0;
    for (const Candidate& candidate : open) {
      const std::optional<Settled> known = shared_.results.find(candidate.key);
      if (known && known->winner == mover) return true;
      open[kept] = candidate;
      kept += known ? 0U : 1U;
    }
    open = open.first(kept);
    return false;
  }

  void prioritise(const Frame& frame, Player mover, std::span<Candidate> open) const {
    const std::optional<Hints::Mark> hint =
        shared_.hints != nullptr ? shared_.hints->find(expander_->position(frame.row))
                                 : std::nullopt;
    for (Candidate& candidate : open) {
      const Row row = child(frame, candidate.index);
      const float success = success_[index_of(mover)][frame.moves[candidate.index]];
      if (hint && hint == Hints::mark_of(expander_->position(row))) {
        candidate.priority = hinted;
      } else if (expander_->has_order()) {
        candidate.priority = static_cast<double>(expander_->order(row)) + success;
      } else {
        const bool replies = expander_->status(row).mover != mover;
        candidate.priority = (success_floor + success) /
                             static_cast<float>(replies ? expander_->count_moves(row) : 1);
      }
    }
  }

  // Brings the best of them to the front.
  const Candidate& choose(std::span<Candidate> rest, bool may_put_off) const {
    for (;;) {
      Candidate& best = *std::ranges::max_element(rest, {}, &Candidate::priority);
      if (shared_.threaded && may_put_off && best.priority != put_off &&
          shared_.busy_slot(best.key).load(std::memory_order_relaxed) == best.key.check) {
        best.priority = put_off;
        continue;
      }
      std::swap(rest[0], best);
      return rest[0];
    }
  }

  // The last of them won.
  void learn(const Frame& frame, Player mover, std::span<const Candidate> tried) {
    for (const Candidate& candidate : tried) {
      float& rate = success_[index_of(mover)][frame.moves[candidate.index]];
      rate += success_rate * ((&candidate == &tried.back() ? 1.0F : failure) - rate);
    }
  }

  void report() {
    shared_.results.count_stores(expansions_ - reported_);
    shared_.expansions += expansions_ - std::exchange(reported_, expansions_);
  }

  void give_up() {
    shared_.gave_up = true;
    unwind_to_ = -1;
  }

  void poll(std::size_t depth) {
    report();
    if (shared_.stop || shared_.expansions >= shared_.end || shared_.results.wants_to_grow() ||
        shared_.budget.stop_reason() != nullptr) {
      for (std::size_t i = 0; i <= depth; ++i) {
        const Row position = expander_->position(frames_[i]->row);
        unfinished.insert(unfinished.end(), position.begin(), position.end());
      }
      unwind_to_ = -1;
      return;
    }
    for (std::size_t i = 0; shared_.threaded && i < depth && !unwind_to_; ++i) {
      Frame& frame = *frames_[i];
      if (!std::exchange(frame.marked_busy, true)) shared_.busy_slot(frame.key) = frame.key.check;
      if (const std::optional<Settled> known = shared_.results.find(frame.key)) {
        unwind_to_ = i;
        settled_elsewhere_ = known->winner;
      }
    }
  }

  Shared& shared_;
  Expander* expander_;
  std::optional<Expander> own_expander_;
  Word salt_ = 0;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::array<std::vector<float>, 2> success_;
  std::uint64_t expansions_ = 0;
  std::uint64_t reported_ = 0;
  std::optional<std::ptrdiff_t>
      unwind_to_;  // the depth of a node that another thread has settled, or -1 to stop
  Player settled_elsewhere_ = Player::First;
};

Dive::Dive(Expander& expander, Move move_count, Results& results, const Hints* hints,
           const Budget& budget)
    : expander_(expander), shared_(new Shared{move_count, results, hints, budget}) {
  workers_.push_back(std::make_unique<Worker>(*shared_, expander));
}

Dive::~Dive() = default;

bool Dive::gave_up() const { return shared_->gave_up; }

std::uint64_t Dive::expansions() const { return shared_->expansions; }

std::vector<Word> Dive::unfinished() const {
  std::vector<Word> all;
  for (const auto& worker : workers_)
    std::ranges::copy(worker->unfinished, std::back_inserter(all));
  return all;
}

void Dive::run(Row root, const Contest& contest, std::uint64_t expansions,
               const std::function<void()>& beforehand) {
  Shared& shared = *shared_;
  shared.contest = contest;
  shared.end = shared.expansions + expansions;
  shared.threaded = shared.budget.threads > 1 && expansions >= least_shared_run;
  if (shared.threaded) expander_.compile_now();
  while (shared.threaded && workers_.size() < shared.budget.threads) {
    workers_.emplace_back(std::make_unique<Worker>(shared, expander_))->use_own_copy();
  }
  shared.stop = false;
  for (bool first = true; first || (!shared.stop && shared.expansions < shared.end);
       first = false) {
    shared.results.grow_if_wanted();
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; shared.threaded && i < workers_.size(); ++i) {
      others.push_back(std::async(std::launch::async, &Worker::run, workers_[i].get(), root));
    }
    try {
      if (first && beforehand) beforehand();
      workers_[0]->run(root);
    } catch (...) {
      shared.stop = true;
      throw;
    }
    for (std::future<void>& other : others) other.get();
    shared.budget.poll();
  }
}

}  // namespace winproof::general

#include "trusted/kernel/lemmas/citing_strategy.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <future>

#include "trusted/kernel/core/calculus.hpp"
#include "trusted/kernel/core/strategy.hpp"

namespace winproof {
namespace {

constexpr Limit cited_lemmas{"lemmas that a strategy cites", 1024};
constexpr std::size_t most_goals_in_batch = 8192;
constexpr std::size_t most_words_in_batch = 1U << 21U;  // of its subgoals

using Rows = std::span<const Word>;
using Subgoals = PerAim<std::vector<Word>>;

void append(std::vector<Word>& rows, Rows more) {
  rows.insert(rows.end(), more.begin(), more.end());
}

Rows take(Rows& rows, std::size_t words) {
  const Rows taken = rows.first(words);
  rows = rows.subspan(words);
  return taken;
}

// Checks the reasons of some goals of one aim. The rules and lemmas are evaluated for the whole
// batch at once, so a first pass gathers their inputs, and a second hands out their results.
class GoalBatch {
 public:
  GoalBatch(const Game& game, const Machine& machine, std::span<const Citation> citations, Aim aim,
            Rows positions, Reasons reasons)
      : game_(game),
        machine_(machine),
        citations_(citations),
        aim_(aim),
        positions_(positions),
        reasons_(std::move(reasons)),
        instances_(citations.size()) {}

  Subgoals run() {
    const std::vector<Status> statuses = machine_.status(positions_);
    const std::vector<Word> legal = machine_.legal(positions_);
    require(reasons_.each.size() == statuses.size(), "a goal lacks its reason");
    move_counts_.resize(statuses.size());
    Rows values = reasons_.values;
    Rows moves = legal;
    for (std::size_t goal = 0; goal < statuses.size(); ++goal) {
      check(goal, statuses[goal], take(moves, machine_.move_words()), values);
    }
    return subgoals();
  }

 private:
  Rows position(std::size_t goal) const {
    return positions_.subspan(goal * machine_.position_words(), machine_.position_words());
  }

  void check(std::size_t goal, const Status& status, Rows legal, Rows& values) {
    // A lemma says nothing of Win at an invalid position, as a premise or as its conclusion.
    require(status.valid, "a strategy reaches an invalid position");
    const auto [kind, index] = reasons_.each[goal];
    if (kind == Reason::Kind::Cite) {
      require(index < citations_.size(), "a strategy cites a lemma that it does not list");
      const Citation& citation = citations_[index];
      require(citation.conclusion().implies(aim_), "a cited lemma concludes another aim");
      require(values.size() >= words_for(citation.value_width()), "a citation lacks its values");
      append(instances_[index], position(goal));
      append(instances_[index], take(values, words_for(citation.value_width())));
    } else if (kind == Reason::Kind::Play) {
      require(!status.over && status.mover == aim_.player, "a strategy moves out of turn");
      require(index < game_.move_count() && test_bit(legal, index), "a strategy's move is illegal");
      play(goal, index);
    } else if (kind == Reason::Kind::Rules && status.over) {
      require(meets(status, aim_.player, aim_.objective()), "a strategy reaches a bad ending");
    } else if (kind == Reason::Kind::Rules) {
      // There is a legal move, as the game is well formed.
      require(status.mover != aim_.player, "a strategy gives no move where it is to move");
      for (std::size_t i = 0; i < legal.size(); ++i) {
        for (Word rest = legal[i]; rest != 0; rest &= rest - 1) {
          play(goal, 64 * i + static_cast<std::size_t>(std::countr_zero(rest)));
        }
      }
    }
  }

  void play(std::size_t goal, std::size_t move) {
    append(plays_, position(goal));
    plays_.push_back(move);
    ++move_counts_[goal];
  }

  Subgoals subgoals() {
    const std::size_t words = machine_.position_words();
    const std::vector<Word> all_children = machine_.next(plays_);
    Rows children = all_children;
    std::vector<Rows> results;
    for (std::size_t i = 0; i < citations_.size(); ++i) {
      results.emplace_back(instances_[i] = citations_[i].evaluate(instances_[i]));
    }
    Subgoals found;
    for (std::size_t goal = 0; goal < move_counts_.size(); ++goal) {
      const auto [kind, index] = reasons_.each[goal];
      if (kind == Reason::Kind::Play || kind == Reason::Kind::Rules) {
        append(found[aim_.number()], take(children, move_counts_[goal] * words));
      } else if (kind == Reason::Kind::Cite) {
        require(take(results[index], 1)[0] == 1, "the hypothesis of a cited lemma is false");
        for (const Aim premise : citations_[index].premises()) {
          append(found[premise.number()], take(results[index], words));
        }
      } else {
        append(found[aim_.number()], position(goal));
      }
    }
    return found;
  }

  const Game& game_;
  const Machine& machine_;
  std::span<const Citation> citations_;
  Aim aim_;
  Rows positions_;
  Reasons reasons_;
  std::vector<Word> plays_;                   // rows of a position and a move
  std::vector<std::size_t> move_counts_;      // how many of those each goal has
  std::vector<std::vector<Word>> instances_;  // for each lemma, rows of p and v
};

bool any_open(const Goals& goals) {
  return std::ranges::any_of(goals, [](const PositionSet& set) { return set.size() > 0; });
}

// Replaces the roots by subgoals until none is left, or throws.
void close_goals(const Game& game, std::span<const Citation> citations, const Goals& roots,
                 const Justify& justify, unsigned threads) {
  const Machine machine(game);
  const std::size_t words = machine.position_words();
  const std::size_t batch_size = std::clamp<std::size_t>(
      most_words_in_batch / (words * game.move_count()), 1, most_goals_in_batch);
  Goals open = roots;
  while (any_open(open)) {
    Goals next = no_goals(game);
    std::deque<std::future<Subgoals>> running;
    const auto collect_oldest = [&] {
      const Subgoals found = running.front().get();
      running.pop_front();
      for (const Aim aim : all_aims) {
        for (Rows rest = found[aim.number()]; !rest.empty();) {
          next[aim.number()].insert(take(rest, words));
        }
      }
    };
    for (const Aim aim : all_aims) {
      const PositionSet& goals = open[aim.number()];
      const bool shared = threads > 1 && goals.size() > batch_size;
      for (std::size_t first = 0; first < goals.size(); first += batch_size) {
        const Rows rows = goals.rows(first, std::min(batch_size, goals.size() - first));
        running.push_back(
            std::async(shared ? std::launch::async : std::launch::deferred, &GoalBatch::run,
                       GoalBatch(game, machine, citations, aim, rows, justify(aim, rows))));
        if (running.size() >= threads) collect_oldest();
      }
    }
    while (!running.empty()) collect_oldest();
    open = std::move(next);
  }
}

}  // namespace

Goals no_goals(const Game& game) {
  const PositionSet none(game.position_width());
  return {none, none, none, none};
}

CitingStrategyRule::CitingStrategyRule(const Game& game, std::span<const Theorem> earlier,
                                       std::span<const std::size_t> lemmas)
    : game_(game) {
  cite_formula(earlier, game, well_formed(game), rests_on_,
               "a strategy cites lemmas before the game is proved well formed");
  cited_lemmas.check(lemmas.size());
  for (const std::size_t number : lemmas) {
    require(number < earlier.size(), "a strategy cites a lemma that is not yet proved");
    citations_.emplace_back(game, earlier[number].cite<Formula>(game, rests_on_));
  }
}

std::vector<Theorem> CitingStrategyRule::prove(const Goals& roots, const Justify& justify,
                                               unsigned threads) const {
  // A copy, so that the caller cannot add to the roots while they are proved, or afterwards.
  const auto goals = std::make_shared<const Goals>(roots);
  for (const PositionSet& set : *goals) {
    require(set.position_width() == game_.position_width(), "a strategy does not fit the game");
  }
  close_goals(game_, citations_, *goals, justify, threads);
  std::vector<Theorem> theorems;
  for (const Aim aim : all_aims) {
    const std::shared_ptr<const PositionSet> positions(goals, &(*goals)[aim.number()]);
    if (positions->size() == 0) continue;
    theorems.push_back({game_, Forces{aim.player, aim.objective(), positions}, rests_on_});
  }
  return theorems;
}

}  // namespace winproof

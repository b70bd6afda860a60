#include "solve/parts/session.hpp"

#include <cstdio>
#include <utility>

#include "trusted/text/output_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof::parts {

Session::Session(const Task& task, Searcher& searcher, std::string path, const Saving& options,
                 const Budget& budget)
    : task_(task), searcher_(searcher), path_(std::move(path)), options_(options), budget_(budget) {
  require_not_an_output(path_);
  require_writable(path_);
  try {
    if (file_exists(path_)) resume();
  } catch (const Rejected& error) {
    options.warn(printable(path_) + " is damaged, and is not believed: " + error.what());
  }
  start_interval();
}

void Session::resume() {
  WorkFile file(path_, budget_);
  const bool same_rules = file.has_rules_of(task_.ruleset);
  if (!same_rules || file.method != &task_.method) {
    throw BadInput(printable(path_) + ": this checkpoint is from another " +
                   (same_rules ? "--method" : "game, " + file.game().ruleset->title()) +
                   "; remove it, or choose another folder");
  }
  if (!file.has_lemmas_of(task_)) {
    throw BadInput(
        printable(path_) +
        ": this checkpoint is from other --lemmas; give the same, or choose another folder");
  }
  file.teach(searcher_);
  resumed_ = true;
}

void Session::start_interval() {
  const std::chrono::duration<double> interval(options_.interval_seconds);
  next_save_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(interval);
}

void Session::save() {
  write_work_file(
      path_, task_, "", {}, [&](CertificateWriter& writer) { searcher_.save_all(writer); },
      budget_);
  budget_.progress("saved " + printable(path_));
  start_interval();
}

void Session::discard() const { std::remove(path_.c_str()); }

void Session::guard(const std::function<void()>& search) {
  try {
    search();
  } catch (const LimitReached& limit) {
    save();
    throw LimitReached(std::string(limit.what()) + "; the progress is saved in " +
                       printable(path_) + ", and the same command goes on from there");
  }
}

std::optional<Player> Session::settle(const Question& question,
                                      const std::function<bool()>& wanted) {
  const Until due = [this] { return Clock::now() >= next_save_; };
  for (;;) {
    if (due()) {
      save();
      if (wanted && !wanted()) return std::nullopt;
    }
    if (const auto winner = searcher_.attempt(question, due)) return winner;
  }
}

std::vector<Question> Session::settle_task() {
  const Game& game = task_.ruleset.game();
  const Position& root = task_.position;
  const Player mover = game.mover(root);
  std::vector<Question> questions;
  for (const Move move : task_.all_moves ? game.legal_moves(root) : std::vector<Move>()) {
    settle(questions.emplace_back(Question{game.play(root, move), mover}));
  }
  const bool mover_wins = settle(questions.emplace_back(Question{root, mover})) == mover;
  if (!mover_wins && searcher_.has_draws()) {
    settle(questions.emplace_back(Question{root, opponent(mover)}));
  }
  return questions;
}

}  // namespace winproof::parts

#include <fmt/format.h>

#include "cli/long_solve.hpp"
#include "cli/solve.hpp"
#include "solve/checkpoint.hpp"
#include "solve/parts/job.hpp"
#include "solve/parts/schedulers.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr double probe_seconds_per_part = 0.025;

Usage split_usage() {
  const OptionList own{
      {"parts", "N", "How many parts to make"},
      {"out", "DIR", "The work folder to write"},
      {"all-moves", "", "Decide for every legal move whether it wins"},
      {"likely-win", "", "Guess a winning first move, instead of trying all at once"},
      {"probe", "SECONDS", "CPU time for guessing the best moves (default N / 40)"}};
  return {.name = "split",
          .operands = "(GAME | DIR)",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Cut a solve, or what is left of one, into parts for `work` and `merge`",
          .example = "winproof split hex:7 --moves a4 --parts 16 --out a4",
          .options = own + search_options(Run::Resumably) + position_options()};
}

class Splitter {
 public:
  Splitter(const Arguments& arguments, const Budget& budget)
      : arguments_(arguments),
        budget_(budget),
        folder_(arguments.get("out").value_or("")),
        parts_(arguments.number("parts").value_or(0)),
        probe_seconds_(arguments.seconds("probe").value_or(probe_seconds_per_part *
                                                           static_cast<double>(parts_))) {
    if (folder_.empty()) throw BadInput("split needs --out DIR");
    if (parts_ < 1 || parts_ > parts::part_count.most) {
      throw BadInput(fmt::format("split needs --parts N, from 1 to {}", parts::part_count.most));
    }
  }

  Answer run() {
    const std::string& operand = arguments_.operands[0];
    if (parts::file_exists(parts::Job::file_in(operand))) return split_job(operand);
    if (parts::file_exists(parts::checkpoint_in(operand))) return split_checkpoint(operand);
    return split_game(operand);
  }

 private:
  Answer split_game(const std::string& name) {
    const GameRequest request = arguments_.game(name);
    const LoadedGame game = load_game(request);
    const SearchOptions search = chosen_search(arguments_);
    const parts::Task task{*game.ruleset, game.position, arguments_.has("all-moves"),
                           choose_method(*game.ruleset, search, Run::Resumably), search};
    if (!parts::file_exists(parts::Job::file_in(folder_))) {
      return unless_a_lemma_fails(
          request, task.ruleset, [&] { return split(task, *parts::make_searcher(task, budget_)); });
    }
    // The same command again keeps the job, so that its finished parts stay good.
    const parts::WorkFile job(parts::Job::file_in(folder_), budget_);
    if (!job.has_rules_of(task.ruleset) || job.position != task.position ||
        job.all_moves != task.all_moves || job.method != &task.method || !job.has_lemmas_of(task) ||
        job.plan.size() != parts_) {
      refuse_folder();
    }
    return report(task, job.plan);
  }

  Answer split_job(const std::string& source) {
    require_new_round();
    parts::Job job(source, budget_);
    const auto searcher = job.start();
    parts::gather(job, *searcher, warnings_.sink(), budget_);
    return split(job.task(), *searcher);
  }

  Answer split_checkpoint(const std::string& source) {
    require_new_round();
    parts::WorkFile file(parts::checkpoint_in(source), budget_);
    const LoadedGame game = file.game();
    const parts::Task task{*game.ruleset, game.position, file.all_moves, *file.method, file.search};
    const auto searcher = parts::make_searcher(task, budget_);
    parts::teach_progress(parts::checkpoint_in(source), file, *searcher, budget_);
    return split(task, *searcher);
  }

  void require_new_round() const {
    if (!arguments_.game("").options.empty() || arguments_.has("all-moves") ||
        arguments_.has("method") || arguments_.has("lemmas")) {
      throw BadInput("a folder brings its own position, --all-moves, --method and --lemmas");
    }
    if (parts::file_exists(parts::Job::file_in(folder_))) refuse_folder();
  }

  [[noreturn]] void refuse_folder() const {
    throw BadInput(printable(folder_) + ": it holds another job already; choose another --out");
  }

  Answer split(const parts::Task& task, parts::Searcher& searcher) const {
    const parts::PlanOptions options{parts_, probe_seconds_, arguments_.has("likely-win")};
    return report(task, parts::split_task(task, searcher, folder_, options, budget_));
  }

  Answer report(const parts::Task& task, const parts::Plan& plan) const {
    const parts::Launchers launchers = parts::write_launchers(folder_, parts_);
    std::size_t subgoals = 0;
    for (const parts::Part& part : plan) subgoals += part.size();
    Answer answer;
    answer.keys = {{"game", task.ruleset.title()},
                   {"folder", folder_},
                   {"parts", parts_},
                   {"subgoals", subgoals},
                   {"slurm", launchers.slurm},
                   {"parallel", launchers.parallel}};
    answer.say("Game", task.ruleset.title());
    answer.say("Job", fmt::format("{} subgoals in {} parts{}", subgoals, parts_,
                                  subgoals == 0 ? ": the first search has solved it all" : ""));
    constexpr std::size_t longest = 5000;
    answer.say("Slurm", printable(launchers.slurm, longest));
    answer.say("Parallel", printable(launchers.parallel, longest));
    answer.say("Then", printable(launchers.merge, longest));
    return warnings_.added_to(answer);
  }

  const Arguments& arguments_;
  const Budget& budget_;
  std::string folder_;
  std::size_t parts_;
  double probe_seconds_;
  Warnings warnings_;
};

Answer run_split(const Arguments& arguments, const Budget& budget) {
  return Splitter(arguments, budget).run();
}

const Register<Command> split_command{{split_usage, run_split}};

}  // namespace
}  // namespace winproof

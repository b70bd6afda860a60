#include "cli/solve.hpp"

#include <algorithm>
#include <set>

namespace winproof {
namespace {

std::vector<std::string> method_names() {
  std::set<std::string> names;
  for (const SolveMethod& method : registry<SolveMethod>()) names.insert(method.name);
  names.erase("");
  std::vector<std::string> list{"auto"};
  list.insert(list.end(), names.begin(), names.end());
  return list;
}

bool lists_option(const OptionList& options, const std::string& name) {
  return std::ranges::count(options, name, &Option::name) > 0;
}

OptionList method_options() {
  OptionList options;
  for (const SolveMethod& method : registry<SolveMethod>()) {
    for (const Option& option : method.options) {
      if (!lists_option(options, option.name)) options.push_back(option);
    }
  }
  std::ranges::sort(options, {}, &Option::name);
  return options;
}

Usage solve_usage() {
  std::string methods;
  for (const std::string& name : method_names()) methods += (methods.empty() ? "" : ", ") + name;
  const OptionList own{{"all-moves", "", "Decide for every legal move whether it wins"},
                       {"method", "NAME", "How to search: " + methods}};
  return {.name = "solve",
          .operands = "GAME",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Find who wins a position, and certify the strategy",
          .example = "winproof solve hex:5 --moves 'c3' --all-moves --cert replies.cert",
          .options = own + method_options() + certificate_options() + position_options()};
}

const SolveMethod& choose_method(const SolveTask& task) {
  const std::string name = task.arguments.choice("method", method_names());
  const SolveMethod* best = nullptr;
  for (const SolveMethod& method : registry<SolveMethod>()) {
    if (name != "auto" && !method.name.empty() && method.name != name) continue;
    if ((best == nullptr || method.preference > best->preference) && method.applies(task))
      best = &method;
  }
  const std::string title = task.game.ruleset->title();
  if (best == nullptr) throw BadInput("--method " + name + " does not apply to " + title);
  for (const Option& option : method_options()) {
    if (!task.arguments.has(option.name) || lists_option(best->options, option.name)) continue;
    throw BadInput("--" + option.name + " does not apply to " + title + " with these options");
  }
  return *best;
}

Answer run_solve(const Arguments& arguments, const Budget& budget) {
  const GameRequest request = arguments.game(arguments.operands[0]);
  const LoadedGame game = load_game(request);
  const SolveTask task{request, game, arguments.has("all-moves"), arguments, budget};
  return choose_method(task).run(task);
}

const Register<Command> solve_command{{solve_usage, run_solve}};

}  // namespace

Answer solved_answer(const SolveTask& task, const std::string& certificate,
                     std::optional<Move> best) {
  Answer answer = certify(certificate, task.game, task.arguments, task.budget);
  if (best) {
    const std::string name = task.game.ruleset->move_name(task.game.position, *best);
    answer.keys["move"] = name;
    answer.say("Best move", name);
  }
  return answer;
}

}  // namespace winproof

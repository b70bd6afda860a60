// The example rules files, against the published results for their games.
#include <fmt/format.h>

#include "cli/results.hpp"

namespace winproof {
namespace {

Result solved_example(const std::string& name, const std::string& claim,
                      const std::vector<std::string>& game, const std::string& outcome) {
  Result result{name,
                claim,
                "strategy graph",
                {"solve"},
                {"--expect", outcome, "--game"},
                fmt::format(R"({{"outcome": "{}"}})", outcome)};
  result.command.insert(result.command.end(), game.begin(), game.end());
  result.pins.insert(result.pins.end(), game.begin(), game.end());
  return result;
}

// A margin is pinned down by a win with half a point less komi, and a loss with half a point more.
void add_go_margin(std::vector<Result>& results, int rows, int columns, int margin) {
  for (const int komi : {margin - 1, margin}) {
    const char* outcome = komi < margin ? "win" : "loss";
    results.push_back(solved_example(
        fmt::format("go-{}x{}-{}", rows, columns, outcome),
        fmt::format("Go {}x{} with komi {}: a {} for Black", rows, columns, komi + 0.5, outcome),
        {"go.game", "--set", fmt::format("columns={},rows={},komi={}", columns, rows, komi)},
        outcome));
  }
}

std::vector<Result> example_results() {
  std::vector<Result> results{
      solved_example("tic-tac-toe", "tic-tac-toe is a draw", {"tic-tac-toe.game"}, "draw"),
      solved_example("hexapawn", "the second player wins Hexapawn", {"hexapawn.game"}, "loss")};
  for (const auto& [rows, columns, margin] :
       {std::array{1, 2, 0}, {1, 3, 3}, {1, 4, 4}, {1, 5, 0}, {2, 2, 1}}) {
    add_go_margin(results, rows, columns, margin);
  }
  return results;
}

const Register<ResultGroup> example_games{{60, "Games from rules files", example_results}};

}  // namespace
}  // namespace winproof

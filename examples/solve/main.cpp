// Lists the winning openings of a game, and the best reply to each of the other moves named.
#include <iostream>
#include <winproof/solve.hpp>

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: best-openings GAME [MOVE...]\n";
    return 2;
  }
  // One solver for all the positions, so that each search starts from what the last one proved.
  winproof::api::Solver solver(argv[1]);
  const winproof::api::Result start = solver.solve({}, true);
  if (!start.verified()) {
    std::cerr << start.message << '\n';
    return static_cast<int>(start.status);
  }
  std::cout << "Winning openings:";
  for (const std::string& move : start.winning_moves.value_or(std::vector<std::string>())) {
    std::cout << ' ' << move;
  }
  std::cout << '\n';

  for (int i = 2; i < argc; ++i) {
    const winproof::api::Result after = solver.solve({{"moves", argv[i]}});
    std::cout << argv[i] << ": "
              << (!after.verified()         ? after.message
                  : after.best_move.empty() ? "every reply loses"
                                            : "answered by " + after.best_move)
              << '\n';
  }
  return 0;
}

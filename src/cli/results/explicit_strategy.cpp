// The strategy that the handout's algorithm would find, by each kind of evidence.
#include "cli/results.hpp"

namespace winproof {
namespace {

std::vector<Result> explicit_strategy_results() {
  const std::vector<std::string> pins{"--game", "bridgit:4", "--expect", "win"};
  const std::string win = R"({"outcome": "win"})";
  return {{"strategy",
           "the first player wins, by a strategy found by search",
           "zones",
           {"solve", "bridgit:4"},
           pins,
           win},
          {"strategy-sat",
           "the same, with the rules and a strategy as SAT",
           "regions + LRAT",
           {"solve", "bridgit:4", "--evidence", "sat"},
           pins,
           win},
          {"strategy-z3-bridgit3",
           "the same as SMT, on 13 crossings",
           "Z3 only",
           {"solve", "bridgit:3", "--solver", "z3"},
           {},
           win},
          {"all-openings",
           "all 25 openings win",
           "zones",
           {"solve", "bridgit:4", "--all-moves"},
           {"--game", "bridgit:4", "--expect", "win", "--winning-moves",
            "a1 c1 e1 g1 b2 d2 f2 a3 c3 e3 g3 b4 d4 f4 a5 c5 e5 g5 b6 d6 f6 a7 c7 e7 g7"},
           R"({"outcome": "win", "winning_moves": [
               "a1", "c1", "e1", "g1", "b2", "d2", "f2", "a3", "c3", "e3", "g3", "b4", "d4", "f4",
               "a5", "c5", "e5", "g5", "b6", "d6", "f6", "a7", "c7", "e7", "g7"]})"}};
}

const Register<ResultGroup> explicit_strategy_group{
    {30, "The explicit strategy (bridgit:4)", explicit_strategy_results}};

}  // namespace
}  // namespace winproof

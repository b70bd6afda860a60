// Oliver Gross's pairing, which wins Bridg-It with no search at all.
#include "cli/results.hpp"

namespace winproof {
namespace {

Result gross_result(const std::string& order) {
  const std::string game = "bridgit:" + order;
  return {"pairing-bridgit" + order,
          "Gross's pairing wins " + game,
          "calculus + LRAT",
          {"validate", game, "--pairing", "gross"},
          {"--game", game, "--expect", "win"},
          R"({"outcome": "win"})"};
}

const Register<ResultGroup> gross_group{
    {45, "Gross's pairing for Bridg-It", [] {
       return std::vector{gross_result("4"), gross_result("10")};
     }}};

}  // namespace
}  // namespace winproof

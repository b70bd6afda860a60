// The installed header winproof/solve.hpp.
#include "api/include/winproof/solve.hpp"
#include "support/catch.hpp"
#include "trusted/check/json.hpp"

namespace winproof::api {
namespace {

using Status = Result::Status;

TEST_CASE("one solver answers for several positions") {
  Solver solver("hex:3");
  const Result first = solver.solve({}, true);
  CHECK(first.winning_moves == std::vector<std::string>{"c1", "a2", "b2", "c2", "a3"});
  CHECK(Json::parse(first.json)["outcome"] == Json("win"));
  CHECK(!first.certificate.empty());
  CHECK(solver.solve({{"moves", first.best_move}}).outcome == "loss");
}

TEST_CASE("a cancelled call gives no result, and the solver goes on afterwards") {
  std::atomic<bool> cancelled = true;
  Solver solver("hex:5", {.cancelled = &cancelled});
  const Result stopped = solver.solve();
  CHECK(stopped.status == Status::Unknown);
  CHECK(stopped.outcome.empty());
  cancelled = false;
  CHECK(solver.solve().outcome == "win");
}

TEST_CASE("progress reaches the callback") {
  std::atomic<bool> cancelled = false;
  const Settings settings{.cancelled = &cancelled,
                          .on_progress = [&](const std::string&) { cancelled = true; }};
  CHECK(solve("hex:11", {}, settings).status == Status::Unknown);
}

TEST_CASE("failures are results") {
  CHECK(solve("go:19").status == Status::Error);
  CHECK_THAT(solve("hex:3", {{"moves", "a1 a1"}}).message, WINPROOF_CONTAINS("a1"));
  CHECK(solve("hex:3", {}, {.method = "impartial"}).status == Status::Error);
  CHECK(prove("no-such-script", "hex:3").status == Status::Error);
  CHECK(prove("no-draw", "square:2").status == Status::Refuted);
}

TEST_CASE("prove and validate give certificates") {
  const Result proved = prove("strategy-stealing", "hex:2");
  CHECK(proved.outcome == "win");
  CHECK(proved.certificate.starts_with("winproof-certificate 1"));
  CHECK(validate("hex:2", {}, Claim::WinningMoves, "b1 a2").verified());
  CHECK(validate("hex:2", {}, Claim::WinningMoves, "b1").status == Status::Refuted);
  CHECK(validate("bridgit:3", {}, Claim::Pairing, "gross").verified());
  const Options range{{"up-to", "100"}};
  CHECK(validate("subtract:1-3", range, Claim::PPositions, "h1 % 4 == 0").verified());
  CHECK(validate("subtract:1-3", range, Claim::NimValues, "h1 % 3").status == Status::Refuted);
}

}  // namespace
}  // namespace winproof::api

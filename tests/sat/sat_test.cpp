#include "sat/sat.hpp"

#include <chrono>
#include <cstdlib>
#include <future>
#include <thread>

#include "sat/drat/tighten.hpp"
#include "sat/formulas.hpp"
#include "support/catch.hpp"

namespace winproof::formulas {
namespace {

// Checks the evidence for either answer.
bool solved_as_satisfiable(const Clauses& clauses, Literal variables, const Clause& facts) {
  const Cnf cnf = cnf_of(clauses, variables);
  const auto answer = solve_sat(cnf, facts, Budget{});
  if (const auto* refutation = std::get_if<Refutation>(&answer)) {
    REQUIRE_NOTHROW(check_refutation(cnf, *refutation));
    return false;
  }
  const auto& model = std::get<Assignment>(answer);
  REQUIRE(model.size() == static_cast<std::size_t>(variables) + 1);
  REQUIRE(satisfies(clauses, [&](Literal v) { return model[static_cast<std::size_t>(v)]; }));
  return true;
}

Refutation refutation_of(const Cnf& cnf) {
  return std::get<Refutation>(solve_sat(cnf, {}, Budget{}));
}

TEST_CASE("solve_sat agrees with brute force, whatever facts it is offered") {
  std::mt19937 random(1);
  int satisfiable = 0;
  for (int round = 0; round < 1000; ++round) {
    const auto variables = static_cast<Literal>(1 + random() % 9);
    Clauses clauses(random() % static_cast<unsigned>(9 * variables));
    for (Clause& clause : clauses) {
      clause = random_clause(random, variables, random() % 30 == 0 ? 1 : 2 + random() % 3);
    }
    const bool expected = satisfiable_by_brute_force(clauses, variables);
    const Clause facts = random_clause(random, variables, random() % 4);
    CAPTURE(round);
    REQUIRE(solved_as_satisfiable(clauses, variables, facts) == expected);
    satisfiable += expected ? 1 : 0;
  }
  CHECK(satisfiable > 200);
  CHECK(satisfiable < 800);
}

TEST_CASE("solve_sat gives evidence where CaDiCaL deletes and eliminates") {
  std::mt19937 random(2);
  int refuted = 0;
  for (int round = 0; round < 6; ++round) {
    constexpr Literal variables = 180;
    Clauses clauses(800);
    for (Clause& clause : clauses) clause = random_clause(random, variables, 3);
    const Clause facts = random_clause(random, variables, round % 2 == 0 ? 0 : 40);
    refuted += solved_as_satisfiable(clauses, variables, facts) ? 0 : 1;
  }
  CHECK(refuted >= 3);
}

TEST_CASE("solve_sat takes degenerate formulas") {
  CHECK(solved_as_satisfiable({}, 0, {}));
  CHECK(solved_as_satisfiable({{1, -1}}, 5, {4}));
  CHECK_FALSE(solved_as_satisfiable({{}}, 0, {}));
  CHECK_FALSE(solved_as_satisfiable({{1, 1}, {-1, -1, -1}}, 2, {2, -2}));
}

TEST_CASE("solve_sat gives one refutation, in any thread and any environment") {
  const Cnf cnf = pigeonhole(6);
  const Refutation expected = refutation_of(cnf);
  check_refutation(cnf, expected);
  setenv("CADICAL_BINARY", "0", 1);
  setenv("CADICAL_PHASE", "0", 1);
  auto other = std::async(std::launch::async, refutation_of, cnf);
  CHECK(refutation_of(cnf).hints == expected.hints);
  CHECK(other.get().hints == expected.hints);
  unsetenv("CADICAL_BINARY");
  unsetenv("CADICAL_PHASE");
}

TEST_CASE("tightened drops idle literals and hints, and folds a unit that is cited once") {
  const Cnf cnf = cnf_of({{1, 2}, {1, -2}, {-1, 3}, {-3, 2}, {-3, -2}, {4, 5}, {-4}}, 5);
  const drat::HintedProof loose{7, {1, 4, 0, 3, 0, 0}, {6, 1, 2, 0, 7, 8, 3, 0, 9, 4, 5, 0}};
  const drat::HintedProof tight = drat::tightened(cnf, loose);
  CHECK(tight.literals == Clause{1, 0, 0});
  CHECK(tight.hints == std::vector<drat::Hint>{1, 2, 0, 8, 3, 4, 5, 0});
}

TEST_CASE("solve_sat stops when the budget does") {
  Budget budget;
  const std::jthread timer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    budget.stop("out of time");
  });
  CHECK_FAILS(solve_sat(pigeonhole(14), {}, budget), "out of time");
}

}  // namespace
}  // namespace winproof::formulas

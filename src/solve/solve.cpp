#include "solve/solve.hpp"

#include <chrono>
#include <utility>

#include "solve/checkpoint.hpp"
#include "solve/region_search.hpp"

namespace winproof {
namespace {

void require_compatible(const SolveOptions& options) {
  if (options.check != StrategyCheck::Kernel && options.checkpoint) {
    throw BadInput("--checkpoint does not apply to a strategy that goes through SAT");
  }
  if (options.trace && (options.check != StrategyCheck::Kernel || options.checkpoint)) {
    throw BadInput("a trace does not apply with --checkpoint, --evidence sat or --solver z3");
  }
}

void read_finding(const Ruleset& ruleset, const Position& position, Solved& solved) {
  const Player mover = ruleset.game().mover(position);
  solved.outcome = solved.finding.outcome.value();
  if (solved.outcome != Outcome::Draw) {
    solved.winner = solved.outcome == Outcome::Win ? mover : opponent(mover);
  }
  const auto moves = solved.finding.details.find("winning_moves");
  if (moves != solved.finding.details.end()) {
    solved.winning_moves = std::get<std::vector<std::string>>(moves->second);
  }
}

void run_checker(const Ruleset& ruleset, const Position& position, bool keep_evidence,
                 const Budget& budget, Solved& solved) {
  budget.progress("checking the certificate");
  const auto start = std::chrono::steady_clock::now();
  CheckOptions options;
  options.keep_evidence = keep_evidence;
  const Checked& checked = solved.checked.emplace(check_bytes(solved.certificate, budget, options));
  pin_game(*checked.ruleset, ruleset);
  require(checked.finding.position == position && checked.finding.outcome.has_value(),
          "the certificate does not decide the position that was to be solved");
  solved.finding = checked.finding;
  solved.check_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// All that search has to say: the certificate, or Z3's finding, and the figures.
Solved search_with(GameSolver& solver, const Position& position, const SolveOptions& options) {
  const Ruleset& ruleset = solver.ruleset();
  CertificateWriter writer(ruleset);
  Solved solved;
  if (options.check == StrategyCheck::Kernel) {
    if (options.trace) trace_labelling({&position, 1}, *options.trace, solver.budget(), writer);
    solver.prove_position(position, options.all_moves, writer);
    solved.best_move = solver.best_move_name(position);
    solved.nodes = solver.nodes();
  } else {
    RegionSolution found = solve_by_regions(
        [&](const Position& root) { return solver.regions(root); }, position, options.all_moves,
        options.check == StrategyCheck::Z3 ? Solver::Z3 : Solver::Cadical, solver.budget(), writer);
    // With every move decided, any winning one is certified, so the solver may pick the quickest.
    if (options.all_moves && found.finding.outcome == Outcome::Win) {
      found.best = solver.best_move(position);
    }
    if (found.best) solved.best_move = ruleset.move_name(position, *found.best);
    solved.encoding = {found.regions, found.queries};
    solved.finding = std::move(found.finding);
  }
  if (options.check == StrategyCheck::Z3) return solved;
  solved.certificate =
      options.all_moves ? writer.claim_moves(position) : writer.claim_outcome(position);
  return solved;
}

Solved search_resumably(const Ruleset& ruleset, const Position& position,
                        const SolveOptions& options, const Budget& budget) {
  const Method& method = choose_method(ruleset, options.search, Run::Resumably);
  auto [solution, resumed] = parts::solve_resumably({ruleset, position, options.all_moves, method},
                                                    *options.checkpoint, options.saving, budget);
  Solved solved{.certificate = std::move(solution.certificate), .resumed = resumed};
  if (solution.best) solved.best_move = ruleset.move_name(position, *solution.best);
  return solved;
}

// The solver's table is freed on return, which leaves its memory to the checker.
Solved search_afresh(const Ruleset& ruleset, const Position& position, const SolveOptions& options,
                     const Budget& budget) {
  const Method& method = choose_method(ruleset, options.search);
  if (options.trace && method.name != "impartial") {
    throw BadInput("a trace does not apply to " + ruleset.title() + " with these options");
  }
  return search_with(*method.make(ruleset, options.search, budget), position, options);
}

Solved finish_solve(const Ruleset& ruleset, const Position& position, const SolveOptions& options,
                    const Budget& budget, Solved solved) {
  if (options.check != StrategyCheck::Z3) {
    run_checker(ruleset, position, options.keep_evidence, budget, solved);
  }
  read_finding(ruleset, position, solved);
  return solved;
}

}  // namespace

Solved solve(const Ruleset& ruleset, const Position& position, const SolveOptions& options,
             const Budget& budget) {
  require_compatible(options);
  const auto search = options.checkpoint ? search_resumably : search_afresh;
  return finish_solve(ruleset, position, options, budget,
                      search(ruleset, position, options, budget));
}

Solved solve(GameSolver& solver, const Position& position, const SolveOptions& options) {
  require_compatible(options);
  if (options.checkpoint) throw BadInput("a checkpoint needs a solver of its own");
  return finish_solve(solver.ruleset(), position, options, solver.budget(),
                      search_with(solver, position, options));
}

Solved check_solution(const Ruleset& ruleset, const Position& position, std::string certificate,
                      const Budget& budget, bool keep_evidence) {
  return finish_solve(ruleset, position, {.keep_evidence = keep_evidence}, budget,
                      {.certificate = std::move(certificate)});
}

}  // namespace winproof

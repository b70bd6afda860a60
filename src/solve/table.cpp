#include "solve/table.hpp"

#include "describe/description.hpp"
#include "search/impartial/heap_solver.hpp"

namespace winproof {
namespace {

// The rows may have any heaps, so they get a model of their own.
std::string heap_table(const HeapRuleset& game, std::vector<TableQuestion> questions,
                       const Budget& budget) {
  std::vector<Heaps> heaps;
  heaps.reserve(questions.size());
  for (TableQuestion& question : questions)
    heaps.push_back(std::get<Heaps>(std::move(question.place)));
  const std::unique_ptr<HeapRuleset> model = ruleset_for_heaps(game, heaps);
  HeapSolver solver(*model, heaps, budget);
  std::vector<SolvedRow> rows;
  rows.reserve(heaps.size());
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    budget.poll();
    const ImpartialValue value = solver.verdict(heaps[i]);
    if (questions[i].wants_nim_value && !value.nim_value) {
      throw LimitReached("limit reached: these heaps are too large for a table of nim values");
    }
    rows.push_back({std::move(heaps[i]), value.mover_wins ? Outcome::Win : Outcome::Loss,
                    questions[i].wants_nim_value ? value.nim_value : std::nullopt});
  }
  CertificateWriter writer(*model);
  solver.write(writer);
  return writer.claim_table(rows);
}

// A position has the nim value g just if it is lost beside a Nim heap of g.
Word nim_value_of(GameSolver& solver, const ImpartialGame& game, const Position& position) {
  Word value = 0;
  while (solver.winner(game.with_spare_heap(position, value)) == ImpartialGame::turn_of(position)) {
    ++value;
  }
  return value;
}

std::string position_table(const Ruleset& ruleset, const std::vector<TableQuestion>& questions,
                           const SearchOptions& options, const Budget& budget,
                           SearchReport* report) {
  const std::unique_ptr<GameSolver> solver = make_solver(ruleset, options, budget);
  const ImpartialRuleset* impartial = describe(ruleset).impartial;
  std::vector<Position> roots;
  roots.reserve(questions.size());
  for (const TableQuestion& question : questions)
    roots.push_back(std::get<Position>(question.place));
  const std::vector<std::optional<Player>> winners = solver->winners(roots);
  std::vector<SolvedRow> rows;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const Solved solved{roots[i], ruleset.game().mover(roots[i]), winners[i]};
    SolvedRow& row = rows.emplace_back(SolvedRow{roots[i], solved.outcome()});
    if (!questions[i].wants_nim_value) continue;
    row.nim_value = nim_value_of(*solver, impartial->model(), solved.position);
    roots.push_back(impartial->model().with_spare_heap(solved.position, *row.nim_value));
  }
  CertificateWriter writer(ruleset);
  solver->prove_outcomes(roots, writer);
  if (report != nullptr) *report = solver->report();
  return writer.claim_table(rows);
}

}  // namespace

CheckedResult solve_table(const Ruleset& ruleset, std::vector<TableQuestion> questions,
                          const SearchOptions& options, const Budget& budget,
                          SearchReport* report) {
  const HeapRuleset* heaps = describe(ruleset).heaps;
  if (heaps != nullptr && options.lemmas)
    throw BadInput("--lemmas does not apply to a table of heaps");
  std::string certificate = heaps != nullptr
                                ? heap_table(*heaps, std::move(questions), budget)
                                : position_table(ruleset, questions, options, budget, report);
  return check_result(std::move(certificate), ruleset, budget);
}

}  // namespace winproof

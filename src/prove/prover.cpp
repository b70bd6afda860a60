#include "prove/prover.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <numeric>

#include "trusted/kernel/claims/example.hpp"
#include "trusted/kernel/core/aim.hpp"

namespace winproof {
namespace {

Query query_of(const Game& game, std::span<const ScriptLemma> lemmas, std::size_t number) {
  std::vector<const Formula*> earlier;
  for (const ScriptLemma& entry : lemmas.first(number)) earlier.push_back(&entry.lemma.statement);
  try {
    return obligation(game, lemmas[number].lemma, earlier);
  } catch (const Rejected& error) {
    throw Rejected(lemmas[number].place + ": " + error.what());
  }
}

FailedLemma judge_failure(const Game& game, const Formula& statement, std::size_t number,
                          Model model) {
  std::vector<Bits> values;
  for (const Term variable : statement.variables) values.push_back(model.value(variable));
  const bool refuted = truth_at(game, statement.body, statement.variables, values) == false;
  return {number, std::move(model), refuted};
}

// A model may have Connected wrong where the steps say nothing of it. With a path and a cut for
// each such atom of the statement it cannot, but on a large board that query may never end.
std::optional<Model> faithful_model(const Game& game, std::span<const ScriptLemma> lemmas,
                                    const Budget& budget) {
  constexpr std::size_t most_cells = 64;
  std::vector<ScriptLemma> widened(lemmas.begin(), lemmas.end());
  Lemma& lemma = widened.back().lemma;
  const std::vector<const Graph*>& graphs = game.rules().graphs;
  for (const Term atom : subterms(lemma.statement.body)) {
    if (atom->op != Op::Connected || atom->graph->cells > most_cells) continue;
    const auto graph =
        static_cast<std::size_t>(std::ranges::find(graphs, atom->graph) - graphs.begin());
    lemma.steps.push_back({Step::Kind::Path, graph, atom->args});
    lemma.steps.push_back({Step::Kind::Cut, graph, atom->args});
  }
  if (lemma.steps.size() == lemmas.back().lemma.steps.size()) return std::nullopt;
  auto result = solve_query(query_of(game, widened, widened.size() - 1), Solver::Cadical, budget);
  auto* model = std::get_if<Model>(&result);
  return model != nullptr ? std::optional(std::move(*model)) : std::nullopt;
}

}  // namespace

Lemma renumbered(Lemma lemma, const std::vector<std::size_t>& numbers) {
  for (Step& step : lemma.steps) {
    if (step.kind == Step::Kind::Use) step.index = numbers.at(step.index);
  }
  return lemma;
}

std::vector<Query> script_queries(const Game& game, std::span<const ScriptLemma> lemmas) {
  std::vector<Query> queries;
  while (queries.size() < lemmas.size()) queries.push_back(query_of(game, lemmas, queries.size()));
  return queries;
}

std::vector<NamedQuery> named_queries(const Game& game, std::span<const ScriptLemma> lemmas) {
  std::vector<NamedQuery> queries;
  for (Query& query : script_queries(game, lemmas)) {
    queries.push_back({lemmas[queries.size()].name, std::move(query)});
  }
  return queries;
}

std::vector<Position> confirm_solved(const ScriptLemma& entry, const PositionSolver& positions) {
  std::vector<Position> cited;
  for (std::size_t i = 0; i < entry.lemma.steps.size(); ++i) {
    const Step& step = entry.lemma.steps[i];
    if (step.kind != Step::Kind::Solved) continue;
    const std::string& place = entry.origins[i].place;
    if (!positions.winner)
      throw BadInput(
          place +
          ": (solved ...) needs a search and a certificate, which this command does not make");
    Position& position = cited.emplace_back();
    for (const Term field : step.args) position.append(field->value);
    const Aim aim = all_aims[step.index];
    const std::optional<Player> winner = positions.winner(position);
    if (winner ? winner == aim.player : aim.draw_suffices) continue;
    throw Rejected(place + ": search finds that this is false: " +
                   (!winner                   ? "the position is a draw"
                    : winner == Player::First ? "the first player wins"
                                              : "the second player wins"));
  }
  return cited;
}

std::optional<FailedLemma> refute_lemmas(
    const Game& game, std::span<const ScriptLemma> lemmas, std::span<const std::size_t> wanted,
    Solver solver, const Budget& budget,
    const std::function<void(std::size_t, Refutation)>& proved) {
  std::vector<Query> queries;
  for (const std::size_t number : wanted) queries.push_back(query_of(game, lemmas, number));
  const auto policy = budget.threads > 1 ? std::launch::async : std::launch::deferred;
  std::deque<std::future<std::variant<Refutation, Model>>> running;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    while (running.size() < budget.threads && i + running.size() < wanted.size()) {
      const Query& query = queries[i + running.size()];
      running.push_back(
          std::async(policy, solve_query, std::cref(query), solver, std::cref(budget)));
    }
    const std::size_t number = wanted[i];
    const ScriptLemma& entry = lemmas[number];
    budget.progress("proving " + entry.name);
    auto result = running.front().get();
    running.pop_front();
    if (auto* model = std::get_if<Model>(&result)) {
      FailedLemma failure = judge_failure(game, entry.lemma.statement, number, std::move(*model));
      if (failure.refuted) return failure;
      const std::optional<Model> better = faithful_model(game, lemmas.first(number + 1), budget);
      return better ? judge_failure(game, entry.lemma.statement, number, *better) : failure;
    }
    proved(number, std::get<Refutation>(std::move(result)));
  }
  return std::nullopt;
}

std::optional<FailedLemma> prove_lemmas(std::span<const ScriptLemma> lemmas, Solver solver,
                                        const Budget& budget, CertificateWriter& writer,
                                        const PositionSolver& positions) {
  std::vector<Position> cited;
  for (const ScriptLemma& entry : lemmas) {
    std::ranges::move(confirm_solved(entry, positions), std::back_inserter(cited));
  }
  if (!cited.empty()) positions.prove(cited, writer);
  std::vector<std::size_t> all(lemmas.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> numbers;
  const auto write = [&](std::size_t number, const Refutation& refutation) {
    numbers.push_back(writer.lemma(renumbered(lemmas[number].lemma, numbers), refutation));
  };
  return refute_lemmas(writer.ruleset().game(), lemmas, all, solver, budget, write);
}

std::size_t prove_shipped(const std::string& name, Solver solver, const Budget& budget,
                          CertificateWriter& writer) {
  const Ruleset& ruleset = writer.ruleset();
  std::vector<std::size_t> numbers;
  for (const ScriptLemma& entry : expand_script(shipped_script(name), ruleset)) {
    if (const std::optional<std::size_t> known = writer.find(entry.lemma.statement)) {
      numbers.push_back(*known);
      continue;
    }
    const Lemma lemma = renumbered(entry.lemma, numbers);
    const auto result =
        solve_query(obligation(ruleset.game(), lemma, writer.formulas()), solver, budget);
    require(std::holds_alternative<Refutation>(result),
            entry.place + ": the lemma " + entry.name + " fails for this game");
    numbers.push_back(writer.lemma(lemma, std::get<Refutation>(result)));
  }
  return numbers.back();
}

}  // namespace winproof

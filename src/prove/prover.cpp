#include "prove/prover.hpp"

#include <algorithm>
#include <deque>
#include <future>

#include "trusted/kernel/claims/example.hpp"

namespace winproof {
namespace {

// `numbers` gives the theorem number of each lemma of the script so far.
Lemma renumbered(Lemma lemma, const std::vector<std::size_t>& numbers) {
  for (Step& step : lemma.steps) {
    if (step.kind == Step::Kind::Use) step.index = numbers.at(step.index);
  }
  return lemma;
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
  auto result = solve_query(script_queries(game, widened).back(), Solver::Cadical, budget);
  auto* model = std::get_if<Model>(&result);
  return model != nullptr ? std::optional(std::move(*model)) : std::nullopt;
}

}  // namespace

std::vector<Query> script_queries(const Game& game, std::span<const ScriptLemma> lemmas) {
  std::vector<const Formula*> earlier;
  std::vector<Query> queries;
  for (const ScriptLemma& entry : lemmas) {
    try {
      queries.push_back(obligation(game, entry.lemma, earlier));
    } catch (const Rejected& error) {
      throw Rejected(entry.place + ": " + error.what());
    }
    earlier.push_back(&entry.lemma.statement);
  }
  return queries;
}

std::vector<NamedQuery> named_queries(const Game& game, std::span<const ScriptLemma> lemmas) {
  std::vector<NamedQuery> queries;
  for (Query& query : script_queries(game, lemmas)) {
    queries.push_back({lemmas[queries.size()].name, std::move(query)});
  }
  return queries;
}

std::optional<FailedLemma> prove_lemmas(std::span<const ScriptLemma> lemmas, Solver solver,
                                        const Budget& budget, CertificateWriter& writer) {
  const Game& game = writer.ruleset().game();
  const std::vector<Query> queries = script_queries(game, lemmas);
  const auto policy = budget.threads > 1 ? std::launch::async : std::launch::deferred;
  std::deque<std::future<std::variant<Refutation, Model>>> running;
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < lemmas.size(); ++number) {
    while (running.size() < budget.threads && number + running.size() < lemmas.size()) {
      const Query& query = queries[number + running.size()];
      running.push_back(
          std::async(policy, solve_query, std::cref(query), solver, std::cref(budget)));
    }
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
    numbers.push_back(writer.lemma(renumbered(entry.lemma, numbers), std::get<Refutation>(result)));
  }
  return std::nullopt;
}

std::size_t prove_shipped(const std::string& name, Solver solver, const Budget& budget,
                          CertificateWriter& writer) {
  const Ruleset& ruleset = writer.ruleset();
  std::vector<std::size_t> numbers;
  for (const ScriptLemma& entry : expand_script(shipped_script(name), ruleset)) {
    const std::vector<const Formula*> known = writer.formulas();
    const auto found = std::ranges::find_if(known, [&](const Formula* formula) {
      return formula && *formula == entry.lemma.statement;
    });
    if (found != known.end()) {
      numbers.push_back(static_cast<std::size_t>(found - known.begin()));
      continue;
    }
    const Lemma lemma = renumbered(entry.lemma, numbers);
    const auto result = solve_query(obligation(ruleset.game(), lemma, known), solver, budget);
    require(std::holds_alternative<Refutation>(result),
            entry.place + ": the lemma " + entry.name + " fails for this game");
    numbers.push_back(writer.lemma(lemma, std::get<Refutation>(result)));
  }
  return numbers.back();
}

}  // namespace winproof

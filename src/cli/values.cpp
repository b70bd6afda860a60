#include "search/impartial/values.hpp"

#include "cli/trace.hpp"
#include "trusted/check/nim_claims.hpp"
#include "trusted/games/impartial/move_graph.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Usage values_usage() {
  const OptionList own{
      {"up-to", "N", "List the heaps from 0 to N"},
      {"period", "", "Find the least period and preperiod, and prove them for all heaps"},
      {"misere", "", "Whoever makes the last move loses; gives P/N labels only"},
      {"cert", "FILE", "Write the certificate"}};
  return {.name = "values",
          .operands = "GAME",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Certify a heap game's nim values, P-positions and period",
          .example = "winproof values octal:0.77 --period --cert kayles.cert",
          .options = own + trace_options()};
}

Answer vertex_values(const LoadedGame& game, const MoveGraphRuleset& graph,
                     const Arguments& arguments, const Budget& budget) {
  if (arguments.has("up-to") || arguments.has("period")) {
    throw BadInput("--up-to and --period are for heap games; a graph is labelled whole");
  }
  std::vector<Position> roots;
  while (roots.size() < graph.vertices()) roots.push_back(graph.position_of(roots.size()));
  CertificateWriter writer(graph);
  const Answer trace = trace_rounds(roots, arguments, budget, writer);
  return with_trace(
      trace, [&] { return certify(certify_vertices(budget, writer), game, arguments, budget); });
}

// A trace starts from each listed heap.
Answer heap_trace(Word largest, const Arguments& arguments, const Budget& budget,
                  CertificateWriter& writer) {
  const auto& game = dynamic_cast<const HeapRuleset&>(writer.ruleset());
  std::vector<Position> roots;
  // One more than any trace can hold is enough to be refused.
  for (Word heap = 0; heap <= std::min<Word>(largest, 1U << 15U); ++heap) {
    if (!arguments.has("trace") && !arguments.has("as-printed")) break;
    if (auto root = game.position_of(Heaps(game.heap_count(), heap))) roots.push_back(*root);
  }
  return trace_rounds(roots, arguments, budget, writer);
}

void add_formulas(Answer& answer, const NimTable& table, Period period) {
  if (table.rules.splits() || period.start + period.length > 20000) return;
  if (!table.rules.misere) {
    answer.keys["formula"] = nim_value_formula(table);
    answer.say("Formula", "--nim-values '" + nim_value_formula(table) + "'");
  }
  answer.keys["p_formula"] = p_position_formula(table);
  answer.say("Formula", "--p-positions '" + p_position_formula(table) + "'");
}

// For a short list: one winning move from each heap, as the heaps that it leaves.
void add_moves(Answer& answer, const Ruleset& ruleset, Word largest, const Budget& budget) {
  const Heaps top{largest};
  HeapSolver solver(ruleset, {&top, 1}, budget);
  std::string text;
  std::size_t count = 0;
  for (Word heap = 0; heap <= largest; ++heap) {
    const std::optional<Heaps> after = solver.winning_move({heap});
    answer.keys["moves"].push_back(after ? Json(heaps_text(*after)) : Json());
    if (!after) continue;
    text += std::to_string(heap) + "->" + heaps_text(*after) + (++count % 8 == 0 ? "\n" : "  ");
  }
  answer.say("Best moves", trim(text));
}

FoundTable find_period(const HeapRules& rules, const Arguments& arguments, const Budget& budget) {
  if (rules.misere && rules.splits()) {
    throw BadInput(
        "--period needs normal play where heaps split: misère heaps do not add by XOR. "
        "Use --up-to");
  }
  return periodic_table(
      rules, arguments.has("timeout") ? Patience::UntilStopped : Patience::WhileItIsCheap, budget);
}

Answer heap_values(const LoadedGame& game, const HeapRules& rules, const Arguments& arguments,
                   const Budget& budget) {
  if (!arguments.has("up-to") && !arguments.has("period"))
    throw BadInput("values needs --up-to N or --period");
  Word largest = arguments.number("up-to").value_or(0);
  listed_heaps_limit.check(largest);
  std::optional<FoundTable> found;
  if (arguments.has("period")) found = find_period(rules, arguments, budget);
  const std::optional<Period> period = found ? found->table.period : std::nullopt;
  if (period && !arguments.has("up-to")) {
    largest = std::min<Word>(period->start + period->length - 1, 1U << 20U);
  }
  const Heaps top(rules.diagonal ? 2 : 1, largest);
  const std::unique_ptr<Ruleset> sized = ruleset_for_heaps(*game.ruleset, {&top, 1});
  CertificateWriter writer(*sized);
  const Answer trace = heap_trace(largest, arguments, budget, writer);
  return with_trace(trace, [&] {
    Answer answer = certify(
        found ? certify_period(*found, largest, writer) : certify_values(largest, budget, writer),
        game, arguments, budget);
    if (largest <= 200 && !rules.diagonal) add_moves(answer, *sized, largest, budget);
    if (found && period) add_formulas(answer, found->table, *period);
    return answer;
  });
}

Answer run_values(const Arguments& arguments, const Budget& budget) {
  const LoadedGame game = load_game(arguments.game(arguments.operands[0]));
  if (const auto* graph = dynamic_cast<const MoveGraphRuleset*>(game.ruleset.get())) {
    return vertex_values(game, *graph, arguments, budget);
  }
  const HeapRuleset* heaps = as_heap_game(*game.ruleset);
  if (heaps == nullptr) {
    throw BadInput(
        "values takes nim, subtract, octal, grundy, wythoff or graph; `winproof solve` "
        "takes any game");
  }
  return heap_values(game, heaps->heap_rules(), arguments, budget);
}

const Register<Command> values_command{{values_usage, run_values}};

}  // namespace
}  // namespace winproof

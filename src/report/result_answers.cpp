#include "report/result_answers.hpp"

#include <fmt/format.h>

#include "describe/description.hpp"
#include "report/search_answers.hpp"
#include "trusted/kernel/heaps/heap_moves.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

Answer result_answer(const CheckedResult& result, Rows rows) {
  Answer answer = finding_answer(*result.names, result.finding, result.names->source(), rows);
  answer.certificate = result.certificate;
  answer.check_seconds = result.check_seconds;
  if (!answer.certified) vouch_by_z3(answer);
  return answer;
}

void vouch_by_z3(Answer& answer) {
  const std::string warning = "the word of Z3 alone: there is no certificate";
  answer.keys["rests_on"] = Json::array({warning});
  answer.say("Rests on", warning);
}

Answer solve_answer(const SolveResult& result) {
  Answer answer = result_answer(result.proof);
  if (describe(*result.proof.names).impartial != nullptr) {
    answer.say("Label", result.solved().outcome() == Outcome::Win
                            ? "an N-position: the next player wins"
                            : "a P-position: the previous player wins");
  }
  if (result.best_move) {
    answer.keys["move"] = *result.best_move;
    answer.say("Best move", *result.best_move);
  }
  if (result.nodes) answer.say("Searched", fmt::format("{} nodes", *result.nodes));
  report_search(answer, result.report);
  if (result.encoding) {
    answer.say("Encoding", fmt::format("{} regions of positions, in {} unsatisfiable queries",
                                       result.encoding->regions, result.encoding->queries));
  }
  return answer;
}

Answer prove_answer(const GameRequest& request, const Ruleset& ruleset, const ProveResult& result) {
  Answer answer =
      result.proof ? result_answer(*result.proof)
                   : failed_lemma_answer(request, ruleset, result.lemmas, result.failure.value());
  report_scripts(answer, result.script);
  if (!result.vacuous) return answer;
  answer.keys["vacuous"] = true;
  answer.say("Warning",
             "there is no example: the hypotheses cannot hold, so the theorem is vacuous");
  return answer;
}

Answer values_answer(const ValuesResult& result) {
  Answer answer = result_answer(result.proof);
  std::string text;
  std::size_t count = 0;
  for (std::size_t heap = 0; heap < result.moves.size(); ++heap) {
    const std::optional<Heaps>& after = result.moves[heap];
    answer.keys["moves"].push_back(after ? Json(heaps_text(*after)) : Json());
    if (after)
      text += fmt::format("{}->{}{}", heap, heaps_text(*after), ++count % 8 == 0 ? "\n" : "  ");
  }
  answer.say("Best moves", trim(text));
  if (!result.nim_value_formula.empty()) {
    answer.keys["formula"] = result.nim_value_formula;
    answer.say("Formula", "--nim-values '" + result.nim_value_formula + "'");
  }
  if (!result.p_position_formula.empty()) {
    answer.keys["p_formula"] = result.p_position_formula;
    answer.say("Formula", "--p-positions '" + result.p_position_formula + "'");
  }
  return answer;
}

}  // namespace winproof

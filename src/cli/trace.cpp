#include "cli/trace.hpp"

#include <fmt/format.h>

#include "search/impartial/rounds.hpp"

namespace winproof {

OptionList trace_options() {
  return {{"trace", "", "Show the rounds in which an impartial game's positions are labelled"},
          {"as-printed", "", "Trace and check the labelling algorithm with its misprinted step 3"}};
}

Answer trace_rounds(std::span<const Position> roots, const Arguments& arguments,
                    const Budget& budget, CertificateWriter& writer) {
  Answer trace;
  const bool misprinted = arguments.has("as-printed");
  if (!misprinted && !arguments.has("trace")) return trace;
  const Rounds result =
      label_in_rounds(dynamic_cast<const ImpartialRuleset&>(writer.ruleset()), roots,
                      misprinted ? StepThree::AsPrinted : StepThree::Corrected, budget);
  for (const auto& [lost, won] : result.rounds) {
    trace.keys["rounds"].push_back({{"p_positions", lost}, {"n_positions", won}});
    trace.say(fmt::format("Round {}", trace.keys["rounds"].size()),
              fmt::format("P: {}\nN: {}", fmt::join(lost, " "), fmt::join(won, " ")));
  }
  if (misprinted) result.strategies.write(writer);
  return trace;
}

Answer with_trace(const Answer& trace, const std::function<Answer()>& check) {
  if (trace.text.empty()) return check();
  Answer answer;
  try {
    answer = check();
  } catch (const Rejected& error) {
    answer = failed_answer(error);
  }
  answer.keys.update(trace.keys);
  answer.text.insert(0, trace.text);
  return answer;
}

}  // namespace winproof

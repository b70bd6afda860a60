#include "cli/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace winproof {

OptionList trace_options() {
  return {{"trace", "", "Show the rounds in which an impartial game's positions are labelled"},
          {"as-printed", "", "Trace and check the labelling algorithm with its misprinted step 3"}};
}

std::optional<Tracing> chosen_trace(const Arguments& arguments, Answer& trace) {
  if (!arguments.has("as-printed") && !arguments.has("trace")) return std::nullopt;
  const auto add = [&trace](const std::vector<std::string>& lost,
                            const std::vector<std::string>& won) {
    trace.keys["rounds"].push_back({{"p_positions", lost}, {"n_positions", won}});
    trace.say(fmt::format("Round {}", trace.keys["rounds"].size()),
              fmt::format("P: {}\nN: {}", fmt::join(lost, " "), fmt::join(won, " ")));
  };
  return Tracing{arguments.has("as-printed"), add};
}

Answer with_trace(const Answer& trace, const std::function<Answer()>& check) {
  Answer answer;
  try {
    answer = check();
  } catch (const Rejected& error) {
    if (trace.text.empty()) throw;
    answer = failed_answer(error);
  }
  answer.keys.update(trace.keys);
  answer.text.insert(0, trace.text);
  return answer;
}

}  // namespace winproof

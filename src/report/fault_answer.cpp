#include "report/fault_answer.hpp"

#include <fmt/format.h>

#include "report/replay.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

Answer refuted_answer(const Ruleset& ruleset, const std::string& message) {
  Answer answer{.verdict = Verdict::Refuted};
  answer.keys["game"] = ruleset.title();
  answer.say("Game", ruleset.title());
  answer.explain(message);
  return answer;
}

void show_counterexample(Answer& answer, const Ruleset& ruleset, const Position& position,
                         const Json& replay) {
  answer.keys["counterexample"] = replay;
  answer.say("Position", position_picture(ruleset, position));
  answer.say("Replay", printable(replay["command"].get<std::string>(), std::string::npos));
}

Answer fault_answer(const GameRequest& request, const LoadedGame& game, const Fault& fault,
                    const std::string& place) {
  const Ruleset& ruleset = *game.ruleset;
  const std::string where = place.empty() ? "" : fmt::format("{}:{}: ", place, fault.file_line);
  Answer answer = refuted_answer(ruleset, where + fault_name(fault.kind) + ": " + fault.message);
  if (!fault.line.empty()) answer.say("Play", fmt::format("{}", fmt::join(fault.line, " ")));
  Json replay =
      replay_json(fault.is_play ? request_after(request, ruleset, game.position, fault.line)
                                : request_for(request, ruleset, fault.position).value());
  replay["kind"] = fault_name(fault.kind);
  replay["play"] = fault.line;
  if (!fault.illegal_move.empty()) replay["illegal_move"] = fault.illegal_move;
  if (!place.empty()) replay["line"] = fault.file_line;
  show_counterexample(answer, ruleset, fault.position, replay);
  return answer;
}

}  // namespace winproof

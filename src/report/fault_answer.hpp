// A broken strategy, as a board and a command that replays the line.
#pragma once

#include "trusted/check/answer.hpp"
#include "trusted/games/load.hpp"
#include "validate/fault.hpp"

namespace winproof {

// `place` is the file at fault, if any.
Answer fault_answer(const GameRequest& request, const LoadedGame& game, const Fault& fault,
                    const std::string& place = "");

// The verdict "refuted", with the game and the message.
Answer refuted_answer(const Ruleset& ruleset, const std::string& message);

// Sets the key `counterexample` to a replay_json() object, and shows its position and command.
void show_counterexample(Answer& answer, const Ruleset& ruleset, const Position& position,
                         const Json& replay);

}  // namespace winproof

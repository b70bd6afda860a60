// Counterexamples that the command line can replay.
#pragma once

#include <string>
#include <vector>

#include "trusted/check/answer.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof {

// Quoted for a POSIX shell where that is needed.
std::string shell_word(const std::string& word);
std::string shell_line(const std::vector<std::string>& words);

// The request for `position`, in the same game, if the game can set positions up directly.
std::optional<GameRequest> request_for(const GameRequest& request, const Ruleset& ruleset,
                                       const Position& position);

// The request for the position that `moves` reach from `root`, which is the request's position.
GameRequest request_after(const GameRequest& request, const Ruleset& ruleset, const Position& root,
                          const std::vector<std::string>& moves);

// `game` and each option (`moves`, `first`, `to_move`...), then `arguments`, the same as a list of
// words, and `command`, a whole line that runs `winproof <command>` there.
Json replay_json(const GameRequest& request, const std::string& command = "show");

// The position as a picture, then in words.
std::string position_picture(const Ruleset& ruleset, const Position& position);

}  // namespace winproof

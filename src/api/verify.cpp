#include "api/include/winproof/verify.hpp"

#include <algorithm>

#include "trusted/check/check_command.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Arguments arguments_for(const std::string& path, const Requirements& requirements) {
  Arguments arguments{{path}, requirements.position};
  // A misspelt option must not leave the position unpinned.
  for (const auto& [name, value] : requirements.position) {
    if (std::ranges::count(position_options(), name, &Option::name) == 0) {
      throw BadInput("unknown position option " + in_quotes(name));
    }
  }
  if (!requirements.game.empty()) arguments.options["game"] = requirements.game;
  if (!requirements.statement.empty()) arguments.options["statement"] = requirements.statement;
  if (!requirements.outcome.empty()) arguments.options["expect"] = requirements.outcome;
  if (requirements.winning_moves) arguments.options["winning-moves"] = *requirements.winning_moves;
  if (!requirements.table.empty()) arguments.options["table"] = requirements.table;
  return arguments;
}

}  // namespace

Verification verify_file(const std::string& path, const Requirements& requirements) {
  Answer answer;
  try {
    Budget budget;
    budget.threads = std::clamp(requirements.threads, 1U, 1024U);
    answer = check_command(arguments_for(path, requirements), budget);
  } catch (const std::exception& error) {
    answer = failed_answer(error);
  }
  const auto text = [&](const char* key) { return answer.keys.value(key, std::string()); };
  return {.status = static_cast<Verification::Status>(exit_status(answer.verdict)),
          .message = text("message"),
          .game = text("game"),
          .statement = text("statement"),
          .outcome = text("outcome"),
          .rests_on = answer.keys.value("rests_on", std::vector<std::string>()),
          .json = answer.json().dump()};
}

}  // namespace winproof

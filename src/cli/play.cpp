#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "cli/command.hpp"
#include "cli/scratch_folder.hpp"
#include "report/dialogue.hpp"
#include "report/replay.hpp"
#include "report/strategy_tree.hpp"
#include "trusted/check/format.hpp"
#include "trusted/games/connection/connection.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit typed_line{"bytes in a line of input", 1U << 16U};

Usage play_usage() {
  const OptionList own{{"as", "first|second", "Your side; by default the one that cannot win"},
                       {"gtp", "", "Be an engine for HexGui, or another program that speaks GTP"}};
  return {.name = "play",
          .operands = "(CERT | GAME)",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Play against a certified strategy, with undo and hints",
          .example = "winproof play bridgit:4",
          .options = own + position_options()};
}

// Waits in short turns, so that an interrupt or a timeout ends the wait.
std::optional<std::string> read_typed_line(const Budget& budget) {
  std::string line;
  for (;;) {
    budget.poll();
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 100) <= 0) continue;
    char letter = 0;
    const ssize_t count = read(STDIN_FILENO, &letter, 1);
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count <= 0 && line.empty()) return std::nullopt;
    if (count <= 0 || letter == '\n')
      return line.starts_with("\xEF\xBB\xBF") ? line.substr(3) : line;
    if (letter != '\r') line += letter;
    typed_line.check(line.size());
  }
}

report::Console console_on(std::FILE* stream, const Budget& budget) {
  const auto write = [stream](std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() ||
        std::fflush(stream) != 0) {
      throw BadInput("the output could not be written");
    }
  };
  return {[&budget] { return read_typed_line(budget); }, write, isatty(STDIN_FILENO) != 0};
}

bool names_a_certificate(const std::string& operand) {
  std::string start(certificate_magic.size(), ' ');
  std::ifstream(operand, std::ios::binary).read(start.data(), std::ssize(start));
  return start == certificate_magic || lower_case(operand).ends_with(".cert");
}

Checked checked_with_evidence(const std::string& path, const Budget& budget) {
  CheckOptions options;
  options.keep_evidence = true;
  return check_file(path, budget, options);
}

Checked solved_with_evidence(const GameRequest& request, const Budget& budget) {
  const ScratchFolder folder;
  Arguments arguments{{request.name}, request.options};
  const std::string& path = arguments.options["cert"] = folder.path() + "/play.cert";
  const Answer answer = find_command("solve").run(arguments, budget);
  if (!answer.certified) throw Rejected("the game could not be solved:\n" + answer.text);
  return checked_with_evidence(path, budget);
}

play::Match match_for(const Arguments& arguments, const Budget& budget) {
  const GameRequest request = arguments.game(arguments.operands[0]);
  if (names_a_certificate(request.name)) {
    if (request.options.empty()) return play::Match(checked_with_evidence(request.name, budget));
    throw BadInput("--" + request.options.begin()->first +
                   " needs a game: a certificate has its own position");
  }
  const auto game = std::make_shared<const LoadedGame>(load_game(request));
  const auto solver = [=, &budget](const Position& position,
                                   const std::vector<std::string>& moves) {
    // Only in a connection game can a position be set up, rather than reached by moves.
    const bool stones = dynamic_cast<const ConnectionRuleset*>(game->ruleset.get()) != nullptr;
    const auto direct = stones ? request_for(request, *game->ruleset, position) : std::nullopt;
    return solved_with_evidence(
        direct ? *direct : request_after(request, *game->ruleset, game->position, moves), budget);
  };
  return play::Match(solved_with_evidence(request, budget), solver);
}

Answer run_play(const Arguments& arguments, const Budget& budget) {
  const bool gtp = arguments.has("gtp");
  if (gtp && (arguments.has("as") || arguments.has("json")))
    throw BadInput("--gtp takes neither --as nor --json");
  const Player chosen =
      arguments.choice("as", {"first", "second"}) == "first" ? Player::First : Player::Second;
  play::Match match = match_for(arguments, budget);
  const report::Console console = console_on(arguments.has("json") ? stderr : stdout, budget);
  if (gtp) {
    report::serve_gtp(match, console);
  } else {
    const Player weaker = match.is_won_by(match.mover()) ? opponent(match.mover()) : match.mover();
    report::play_in_terminal(match, arguments.has("as") ? chosen : weaker, console);
  }
  Answer answer = certified_answer(match.ruleset(), match.certificate().checked().finding);
  answer.text.clear();
  answer.keys["moves"] = match.moves();
  if (const auto result = report::result_text(match.certificate(), match.position()))
    answer.keys["result"] = *result;
  return answer;
}

const Register<Command> play_command{{play_usage, run_play}};

}  // namespace
}  // namespace winproof

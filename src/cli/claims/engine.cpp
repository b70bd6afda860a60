#include <fmt/format.h>

#include <algorithm>

#include "cli/validate.hpp"
#include "report/fault_answer.hpp"
#include "search/connection/solver.hpp"
#include "trusted/games/connection/connection.hpp"
#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"
#include "validate/engine_trial.hpp"

namespace winproof {
namespace {

constexpr double default_move_seconds = 60;

Player engine_player(const LoadedGame& game, const Arguments& arguments) {
  const Player mover = game.ruleset->game().mover(game.position);
  if (!arguments.has("engine-plays")) {
    return arguments.expect() == Outcome::Loss ? opponent(mover) : mover;
  }
  return arguments.choice("engine-plays", {"first", "second"}) == "first" ? Player::First
                                                                          : Player::Second;
}

// The stones of a connection game, in turn for as long as both players have some.
std::vector<EngineMove> stones_in_turn(const ConnectionRuleset& ruleset, const Position& position) {
  std::array<std::vector<std::string>, 2> cells;
  for (const Player player : both_players) {
    const Bits stones = ruleset.stones(position, player);
    for (Move cell = 0; cell < stones.width(); ++cell) {
      if (stones[cell]) cells[index_of(player)].push_back(ruleset.move_name(position, cell));
    }
  }
  std::vector<EngineMove> moves;
  for (std::size_t i = 0; i < std::max(cells[0].size(), cells[1].size()); ++i) {
    for (const Player player : both_players) {
      if (i < cells[index_of(player)].size()) moves.push_back({player, cells[index_of(player)][i]});
    }
  }
  return moves;
}

// The `play` commands that lead from the engine's cleared board to the position.
std::vector<EngineMove> engine_opening(const GameRequest& request, const LoadedGame& game) {
  const Ruleset& ruleset = *game.ruleset;
  if (const auto* connection = dynamic_cast<const ConnectionRuleset*>(&ruleset)) {
    return stones_in_turn(*connection, game.position);
  }
  std::vector<EngineMove> moves;
  for (const Player player : both_players) {
    const auto stones = request.options.find(player == Player::First ? "first" : "second");
    if (stones == request.options.end()) continue;
    for (const std::string& cell : split_words(lower_case(stones->second), " \t\r\n,;"))
      moves.push_back({player, cell});
  }
  GameRequest so_far = request;
  so_far.options.erase("moves");
  so_far.options.erase("then");
  if (request.options.contains("moves") && request.options.contains("to-move")) {
    throw BadInput("in this game an engine cannot be told of --to-move after --moves");
  }
  const LoadedGame start = load_game(so_far);
  Arena arena(*start.ruleset);
  Arena::Node node = arena.node(start.position);
  for (const char* option : {"moves", "then"}) {
    if (!request.options.contains(option)) continue;
    for (std::string_view rest = request.options.at(option);;) {
      const std::string_view word = MoveReader(arena, node).take(rest);
      if (word.empty()) break;
      const Move move = start.ruleset->parse_move(arena.position(node), word);
      moves.push_back({arena.mover(node), start.ruleset->move_name(arena.position(node), move)});
      node = arena.play(node, move);
    }
  }
  return moves;
}

// Only Hex has a settled meaning for boardsize, so elsewhere the engine may refuse it.
void send_board_size(GtpEngine& engine, const Ruleset& ruleset) {
  const auto* connection = dynamic_cast<const ConnectionRuleset*>(&ruleset);
  const Board* board = connection != nullptr ? connection->board() : nullptr;
  const bool hex = board != nullptr && board->shape() == Board::Shape::Hex;
  const std::string& family = ruleset.source().family;
  std::vector<std::string> sides = split_words(lower_case(ruleset.source().argument), "x,");
  if (hex) {
    sides = {std::to_string(board->columns()), std::to_string(board->rows())};
  } else if (board != nullptr) {
    const bool dots = board->shape() == Board::Shape::BridgIt;
    sides = {std::to_string(dots ? (board->columns() + 1) / 2 : board->columns())};
  } else if (sides.empty() || (family != "mnk" && family != "cram" && family != "chomp")) {
    return;
  }
  const bool square = sides.size() == 1 || sides[0] == sides[1];
  const std::string command = "boardsize " + sides[0] + (square ? "" : " " + sides[1]);
  hex ? void(engine.ask(command)) : void(engine.try_ask(command));
}

void send_init_file(GtpEngine& engine, std::string_view text, const std::string& file) {
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::string command(trim(line.substr(0, line.find('#'))));
    if (command.empty() || engine.try_ask(command)) continue;
    fail_at(file, number, "the engine refused the command " + in_quotes(command));
  }
}

void show_transcript(Answer& answer, const GtpEngine& engine) {
  const std::vector<std::string> lines = engine.transcript();
  answer.keys["transcript"] = lines;
  answer.say("Transcript", fmt::format("{}", fmt::join(lines, "\n")));
}

Answer judge_engine(const GameRequest& request, const Arguments& arguments, const Budget& budget) {
  const LoadedGame game = load_game(request);
  const Ruleset& ruleset = *game.ruleset;
  EngineTrial trial{game.position, engine_player(game, arguments), {}, arguments.has("prune")};
  if (trial.prune && !is_connection_game(ruleset)) {
    throw BadInput("--prune needs zones, so a connection game; not " + ruleset.title());
  }
  const std::vector<EngineMove> opening = engine_opening(request, game);
  const std::optional<std::string> init_path = arguments.get("engine-init");
  const std::string init = init_path ? read_claim(*init_path) : "";
  const double seconds = arguments.seconds("move-timeout").value_or(default_move_seconds);

  std::optional<GtpEngine> engine(std::in_place, arguments.options.at("engine"), seconds, budget);
  trial.choose = [&](const std::vector<EngineMove>& play) {
    std::vector<EngineMove> history = opening;
    history.insert(history.end(), play.begin(), play.end());
    if (engine->questions() % 100 == 99)
      budget.progress(fmt::format("position {}", engine->questions() + 1));
    return engine->choose(history, trial.player);
  };
  CertificateWriter writer(ruleset);
  std::optional<Fault> fault;
  try {
    send_init_file(*engine, init, claim_file_name(init_path.value_or("")));
    send_board_size(*engine, ruleset);
    fault = run_trial(trial, budget, writer);
    engine->quit();
  } catch (const LimitReached& failure) {
    Answer answer = failed_answer(failure);
    show_transcript(answer, *engine);
    return answer;
  }
  const std::size_t questions = engine->questions();
  engine.reset();

  Answer answer = fault ? fault_answer(request, game, *fault)
                        : certify(writer.claim_outcome(game.position), game, arguments, budget);
  answer.keys["engine_positions"] = questions;
  if (fault) return answer;
  const std::string note =
      fmt::format("playing {}, it was asked about {} position{}. {}",
                  ruleset.player_name(trial.player), questions, questions == 1 ? "" : "s",
                  trial.prune ? "Replies that zones cover were skipped (--prune), so the position "
                                "is certified, and not the engine's every answer."
                              : "Its answers win against every defence.");
  answer.keys["pruned"] = trial.prune;
  if (!answer.keys.contains("message")) answer.keys["message"] = "the engine: " + note;
  answer.say("Engine", note);
  return answer;
}

const Register<ClaimKind> engine_claim{
    {{"engine", "COMMAND", "Claim: this GTP or HTP program wins against every defence"},
     {{"engine-init", "FILE", "Commands to send to the engine first, one a line"},
      {"engine-plays", "first|second", "The engine's side (default: the player to move)"},
      {"move-timeout", "SECONDS", "How long the engine may take for a move (default 60)"},
      {"prune", "", "Skip the replies that zones already cover"}},
     judge_engine}};

}  // namespace
}  // namespace winproof

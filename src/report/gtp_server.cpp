#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "report/board_picture.hpp"
#include "report/dialogue.hpp"
#include "trusted/games/connection/connection.hpp"
#include "trusted/text/text.hpp"

namespace winproof::report {
namespace {

// A command that fails throws BadInput, and changes nothing.
class GtpEngine {
 public:
  using Words = std::vector<std::string>;

  explicit GtpEngine(play::Match& match)
      : match_(match), connection_(describe(match.ruleset()).connection) {}

  std::string run(const std::string& command, const Words& words) {
    if (!commands_.contains(command)) throw BadInput("unknown command");
    const std::size_t length = match_.length();
    try {
      return commands_.at(command)(words);
    } catch (const BadInput&) {
      match_.go_back_to(length);
      throw;
    }
  }

 private:
  static Player colour(const Words& words, std::size_t count) {
    const std::string name = words.size() < count ? "" : lower_case(words[0]);
    if (name == "b" || name == "black") return Player::First;
    if (name == "w" || name == "white") return Player::Second;
    throw BadInput("syntax error");
  }

  // Black is the first player. Stones may be placed in any order, to set up a position.
  void give_turn(Player player) {
    if (match_.mover() == player) return;
    if (connection_ == nullptr) throw BadInput("illegal move: it is the other player's turn");
    match_.set_up(ConnectionRuleset::make_position(
        connection_->stones(match_.position(), Player::First),
        connection_->stones(match_.position(), Player::Second), player));
  }

  std::string clear_board() {
    match_.go_back_to(0);
    if (connection_ != nullptr) match_.set_up(connection_->game().rules().start);
    undo_.clear();
    return {};
  }

  std::string board_size(const Words& words) {
    const std::optional<BoardLayout> layout = board_layout(match_.ruleset());
    if (words.empty()) throw BadInput("syntax error");
    if (layout && (words[0] != std::to_string(layout->columns) ||
                   words.back() != std::to_string(layout->rows))) {
      throw BadInput(
          fmt::format("unacceptable size: the board is {} by {}", layout->columns, layout->rows));
    }
    return clear_board();
  }

  std::string play(const Words& words) {
    const std::size_t length = match_.length();
    give_turn(colour(words, 2));
    const std::string name = fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " "));
    const std::optional<Move> move = match_.ruleset().find_move(match_.position(), name);
    if (!move && lower_case(name) != "resign") throw BadInput("illegal move");
    if (move) match_.play(*move);
    undo_.push_back(length);
    return {};
  }

  // If `keep` is false, the move is only named.
  std::string generate(const Words& words, bool keep) {
    const std::size_t length = match_.length();
    const Player player = colour(words, 1);
    give_turn(player);
    std::string name = "resign";
    if (match_.winner() != opponent(player)) {
      if (match_.is_over()) throw BadInput("the game is over");
      const std::optional<Move> certified = match_.certified_move();
      if (!certified && !match_.line(opponent(player)))
        throw BadInput("the certificate does not cover this position");
      const Move move = certified ? *certified : match_.stubborn_move();
      name = match_.ruleset().move_name(match_.position(), move);
      match_.play(move);
    }
    keep ? undo_.push_back(length) : match_.go_back_to(length);
    return name;
  }

  std::string undo() {
    if (undo_.empty()) throw BadInput("cannot undo");
    match_.go_back_to(undo_.back());
    undo_.pop_back();
    return {};
  }

  // An empty line would end the response.
  std::string show_board() const {
    std::string text;
    const std::string picture = match_.ruleset().draw(match_.position()) +
                                match_.ruleset().position_text(match_.position());
    for (const std::string_view line : split_lines(picture)) text += fmt::format("\n{} ", line);
    return text;
  }

  std::string final_score() const {
    const std::optional<Player> winner = match_.winner();
    if (winner) return winner == Player::First ? "B+" : "W+";
    if (!match_.is_over()) throw BadInput("cannot score");
    return "0";
  }

  std::string zone() const {
    std::vector<std::string> names;
    for (const Player player : both_players) {
      const std::optional<CertifiedLine>& line = match_.line(player);
      const Bits cells = line ? line->zone().value_or(Bits()) : Bits();
      for (Move cell = 0; cell < cells.width(); ++cell) {
        if (cells[cell]) names.push_back(match_.ruleset().move_name(match_.position(), cell));
      }
    }
    return fmt::format("{}", fmt::join(names, " "));
  }

  std::string command_list() const {
    std::string list;
    for (const auto& [name, action] : commands_) list += (list.empty() ? "" : "\n") + name;
    return list;
  }

  using Action = std::function<std::string(const Words&)>;
  static Action constant(const char* text) {
    return [text](const Words&) { return text; };
  }

  play::Match& match_;
  const ConnectionRuleset* connection_;
  std::vector<std::size_t> undo_;  // the length of the match before each move
  const std::map<std::string, Action> commands_{
      {"protocol_version", constant("2")},
      {"name", constant("winproof")},
      {"version", constant(WINPROOF_VERSION)},
      {"quit", constant("")},
      {"komi", constant("")},
      {"time_settings", constant("")},
      {"time_left", constant("")},
      {"hexgui-analyze_commands", constant("plist/Certified zone/winproof-zone")},
      {"known_command",
       [this](const Words& words) {
         return !words.empty() && commands_.contains(words[0]) ? "true" : "false";
       }},
      {"list_commands", [this](const Words&) { return command_list(); }},
      {"boardsize", [this](const Words& words) { return board_size(words); }},
      {"clear_board", [this](const Words&) { return clear_board(); }},
      {"play", [this](const Words& words) { return play(words); }},
      {"genmove", [this](const Words& words) { return generate(words, true); }},
      {"reg_genmove", [this](const Words& words) { return generate(words, false); }},
      {"undo", [this](const Words&) { return undo(); }},
      {"showboard", [this](const Words&) { return show_board(); }},
      {"final_score", [this](const Words&) { return final_score(); }},
      {"winproof-zone", [this](const Words&) { return zone(); }}};
};

}  // namespace

void serve_gtp(play::Match& match, const Console& console) {
  GtpEngine engine(match);
  while (const std::optional<std::string> line = console.read_line()) {
    std::vector<std::string> words = split_words(line->substr(0, line->find('#')));
    const auto take_word = [&] {
      std::string word = words.empty() ? "" : words.front();
      if (!words.empty()) words.erase(words.begin());
      return word;
    };
    if (words.empty()) continue;
    const std::string id = parse_number(words[0]) ? take_word() : "";
    const std::string command = take_word();
    std::string response;
    try {
      response = "=" + id + " " + engine.run(command, words);
    } catch (const BadInput& error) {
      response = "?" + id + " " + error.what();
    }
    console.write(response + "\n\n");
    if (command == "quit") return;
  }
}

}  // namespace winproof::report

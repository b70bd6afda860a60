#include "trusted/games/gdl/gdl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "trusted/games/gdl/gdl_translation.hpp"
#include "trusted/kernel/core/machine.hpp"
#include "trusted/language/sexpr.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace gdl {
namespace {

// In full, so that two terms never look the same.
std::string shown(std::string_view term) { return printable(term, 4 * term.size()); }

// As the grounder writes it.
std::string term_text(const Sexpr& term) {
  if (!term.is_list()) return lower_case(term.text);
  if (term.items.size() == 1) return term_text(term.items[0]);
  std::string text;
  for (const Sexpr& item : term.items) text += (text.empty() ? "" : " ") + term_text(item);
  return "(" + text + ")";
}

class GdlGame : public Ruleset {
 public:
  explicit GdlGame(GameSource from)
      : Ruleset(std::move(from)), parts_(translate(read_program(source().text, source().where()))) {
    parts_.rules.score_range = {goal_range(Player::First), goal_range(Player::Second)};
    set_rules(parts_.rules);
    refuse_fault(game().rules().start, "in the initial state");
  }

  ScoreRange goal_range(Player player) const {
    const auto [least, most] = std::ranges::minmax(parts_.goals[index_of(player)]);
    return {least, most};
  }

  std::string title() const override {
    return fmt::format("GDL rules from a file, with {} state fact{} and {} move{}",
                       parts_.facts.size(), parts_.facts.size() == 1 ? "" : "s",
                       parts_.moves.size(), parts_.moves.size() == 1 ? "" : "s");
  }

  std::vector<std::string> conventions() const override {
    return {
        fmt::format("The first player is the file's first role, {}.", player_name(Player::First)),
        "A role that has a choice of moves is the one to move. If neither has, it is the one "
        "without an idle move such as noop, else the one in `control`, else the first."};
  }

  std::string player_name(Player player) const override {
    return shown(parts_.roles[index_of(player)]);
  }

  std::string move_name(const Position& /*position*/, Move move) const override {
    return shown(parts_.moves.at(move));
  }

  std::string position_text(const Position& position) const override {
    const GameRules& rules = game().rules();
    // Reading a game should not wait for it to be compiled.
    const Turn now =
        position == rules.start
            ? Turn{{}, true, game().holds(rules.over, position), false, game().mover(position)}
            : turn(position, 0);
    if (const Fault* fault = now.valid ? nullptr : find_fault(position)) {
      return fmt::format("{} (see line {}: {})", state_text(position), fault->line, fault->cause);
    }
    return known_position_text(position, now.over ? std::nullopt : std::optional(now.mover));
  }

  std::string known_position_text(const Position& position,
                                  std::optional<Player> mover) const override {
    return state_text(position) +
           (mover ? ", " + player_name(*mover) + " to move" : ", which is terminal");
  }

  std::optional<Move> find_move(const Position& position, std::string_view name) const override {
    const Turn any = turn(position, 0);
    if (!any.valid) refuse_fault(position, "before the move " + in_quotes(name));
    const std::vector<std::string> terms = read_terms(name);
    if (terms.size() != 1 || any.over) return std::nullopt;
    for (Move move = 0; move < parts_.moves.size(); ++move) {
      if (parts_.moves[move] != terms[0] && shown(parts_.moves[move]) != terms[0]) continue;
      if (turn(position, move).legal) return move;
    }
    return std::nullopt;
  }

  std::vector<std::string> split_moves(std::string_view moves) const override {
    std::string text(moves);
    std::ranges::replace(text, ',', ' ');
    std::ranges::replace(text, ';', ' ');
    std::vector<std::string> names;
    for (const Sexpr& term : read_sexprs(text, "the moves")) names.push_back(term_text(term));
    return names;
  }

  Position after(const Position& position, Move move) const override {
    return turn(position, move).after;
  }

 private:
  struct Turn {
    Position after;
    bool valid;
    bool over;
    bool legal;
    Player mover;
  };

  std::string state_text(const Position& position) const {
    if (position == game().rules().start) return "the initial state";
    std::string facts;
    for (std::size_t bit = 0; bit < parts_.facts.size(); ++bit) {
      if (position[bit]) facts += (facts.empty() ? "" : " ") + shown(parts_.facts[bit]);
    }
    return "the state {" + facts + "}";
  }

  // Evaluating the terms afresh would cost a good part of grounding at each move, so they are
  // compiled when the first is played.
  Turn turn(const Position& position, Move move) const {
    const GameRules& rules = game().rules();
    std::call_once(compiled_, [&] {
      turn_ = compile({rules.fields[0], rules.move},
                      {rules.next[0], rules.valid, rules.over, rules.legal, rules.first_to_move});
    });
    Bits row = position;
    row.append(Bits::of(rules.move->width, move));
    const std::size_t width = position.width();
    const Bits out(width + 4, turn_.run(row.words()));
    return {out.slice(0, width), out[width], out[width + 1], out[width + 2],
            out[width + 3] ? Player::First : Player::Second};
  }

  // Nothing if the parentheses do not match.
  std::vector<std::string> read_terms(std::string_view text) const {
    try {
      return split_moves(text);
    } catch (const BadInput&) {
      return {};
    }
  }

  const Fault* find_fault(const Position& position) const {
    if (game().holds(game().rules().valid, position)) return nullptr;
    for (const Fault& fault : parts_.faults) {
      if (game().holds(fault.holds, position)) return &fault;
    }
    return nullptr;
  }

  void refuse_fault(const Position& position, const std::string& when) const {
    if (const Fault* fault = find_fault(position)) {
      fail_at(source().where(), fault->line, fault->cause + " (" + when + ")");
    }
  }

  Translation parts_;
  mutable std::once_flag compiled_;
  mutable winproof::Program turn_;
};

}  // namespace
}  // namespace gdl

Family gdl_family() {
  return {.name = "gdl",
          .usage = "FILE.kif, FILE.gdl",
          .summary = "Game Description Language, for two roles that take turns",
          .load = [](GameSource source) -> std::unique_ptr<Ruleset> {
            return std::make_unique<gdl::GdlGame>(std::move(source));
          },
          .extensions = {".kif", ".gdl"}};
}

}  // namespace winproof

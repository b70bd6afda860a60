#include "trusted/games/pg/pg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "trusted/games/readers.hpp"
#include "trusted/language/rules_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

class PgRuleset : public Ruleset {
 public:
  explicit PgRuleset(GameSource file) : Ruleset(std::move(file)), pg_(read_pg(source())) {
    GameRules rules = pg_.game.rules(std::make_shared<Terms>(),
                                     pg_.game.position(pg_.initials[0], pg_.initials[1], 0));
    rules.rank = ~rules.fields.back();  // falls as the time rises
    rules.some_move = first_legal_move(rules);
    if (pg_.game.graph) rules.graphs = {rules.terms->graph(*pg_.game.graph)};
    set_rules(std::move(rules));
  }

  const PositionalGame& positional() const { return pg_.game; }

  std::string title() const override {
    return fmt::format("a Maker-{} game from a .pg file, with {} positions and {} times",
                       pg_.game.sets[1].empty() ? "Breaker" : "Maker",
                       pg_.cells[0].empty() ? 0 : pg_.cells.size(), pg_.times.size());
  }

  std::vector<std::string> conventions() const override {
    return {
        "Black wins only by completing a goal first and in time. A drawn game counts for White."};
  }

  std::string legend() const override {
    return "A position is (the cells of Black, the cells of White, the number of moves made).";
  }

  std::string player_name(Player player) const override {
    return player == Player::First ? "Black" : "White";
  }

  std::string move_name(const Position& /*position*/, Move move) const override {
    return move < pg_.cells.size() ? pg_.cells[move] : std::to_string(move);
  }

  std::vector<std::string> cell_names() const override { return pg_.cells; }

  std::string position_text(const Position& position) const override {
    std::string text;
    for (const Player player : both_players) {
      const std::string names = names_of(pg_.game.stones(position, player));
      if (!names.empty()) text += fmt::format("{} on {}, ", player_name(player), names);
    }
    if (text.empty()) text = "the empty board, ";
    const std::size_t time = pg_.game.time(position);
    if (time >= pg_.times.size()) return text + "with no time left";
    return text + fmt::format("{} to move at time {} of {}", player_name(pg_.game.turns[time]),
                              time + 1, pg_.times.size());
  }

 private:
  std::string names_of(const Bits& cells) const {
    std::string text;
    for (std::size_t cell = 0; cell < cells.width(); ++cell) {
      if (cells[cell]) text += (text.empty() ? "" : " ") + pg_.cells[cell];
    }
    return text;
  }

  PgFile pg_;
};

}  // namespace

std::unique_ptr<Ruleset> load_pg(GameSource source) {
  return std::make_unique<PgRuleset>(std::move(source));
}

const PositionalGame* positional_game(const Ruleset& ruleset) {
  const auto* pg = dynamic_cast<const PgRuleset*>(&ruleset);
  return pg != nullptr ? &pg->positional() : nullptr;
}

}  // namespace winproof

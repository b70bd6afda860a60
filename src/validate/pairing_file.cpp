#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"
#include "validate/pairing.hpp"

namespace winproof {
namespace {

struct PairingRow {
  std::size_t line;
  std::vector<Move> cells;
};

class PairingReader {
 public:
  PairingReader(const std::string& file, const Ruleset& ruleset)
      : file_(file), names_(ruleset.cell_names()) {
    for (Move cell = 0; cell < names_.size(); ++cell) cells_[lower_case(names_[cell])] = cell;
    for (Move cell = 0; cell < names_.size(); ++cell) cells_[names_[cell]] = cell;
  }

  void read(std::string_view text) {
    std::size_t number = 0;
    for (const std::string_view line : split_lines(text)) read_line(line, ++number);
  }

  std::optional<PairingRow> first;
  std::vector<PairingRow> pairs;

 private:
  std::optional<Move> find(std::string_view word) const {
    auto found = cells_.find(std::string(word));
    if (found == cells_.end()) found = cells_.find(lower_case(word));
    return found == cells_.end() ? std::nullopt : std::optional(found->second);
  }

  void read_line(std::string_view line, std::size_t number) {
    std::string_view rest = line;
    PairingRow row{number, {}};
    for (std::string_view word; !(word = take_word(rest)).empty();) {
      for (const std::string& name :
           find(word) ? std::vector{std::string(word)} : split_words(word, "-")) {
        const std::optional<Move> cell = find(name);
        if (!cell && !first && pairs.empty() && row.cells.empty() && looks_like_title(line)) return;
        if (!cell) fail_at(file_, number, "there is no cell " + in_quotes(name) + " on this board");
        row.cells.push_back(*cell);
      }
    }
    if (row.cells.size() > 2)
      fail_at(file_, number, "a line has two cells, or else the first move");
    if (row.cells.size() == 1) {
      if (first)
        fail_at(file_, number,
                fmt::format("a pair needs two cells; line {} has the first move", first->line));
      first = row;
    } else if (row.cells.size() == 2) {
      for (const Move cell : row.cells) {
        const auto [earlier, is_new] = paired_on_.emplace(cell, number);
        if (is_new) continue;
        fail_at(file_, number,
                fmt::format("{} is paired twice: it is in the pair on line {} already",
                            names_[cell], earlier->second));
      }
      pairs.push_back(row);
    }
  }

  const std::string& file_;
  std::vector<std::string> names_;
  std::map<std::string, Move> cells_;
  std::map<Move, std::size_t> paired_on_;
};

Pairing pairing_for(Player player, const PairingReader& rows, const std::string& file,
                    const Ruleset& ruleset, const Position& position) {
  const std::optional<ZoneGoal> goal = ruleset.zone_goal(player);
  if (!goal) throw BadInput("a pairing cannot win this game for " + ruleset.player_name(player));
  const std::vector<Bits> fields = ruleset.game().split(position);
  Pairing pairing{player, {}, fields[goal->own_field], {}};
  const auto require_free = [&](const PairingRow& row) {
    for (const Move cell : row.cells) {
      if (!fields[goal->other_field][cell]) continue;
      fail_at(file, row.line,
              fmt::format("{} is occupied by {}", ruleset.cell_names()[cell],
                          ruleset.player_name(opponent(player))));
    }
  };
  if (rows.first && !pairing.owned[rows.first->cells[0]]) {
    require_free(*rows.first);
    pairing.first_move = rows.first->cells[0];
    pairing.owned.set(rows.first->cells[0]);
  }
  for (const PairingRow& row : rows.pairs) {
    if (pairing.owned[row.cells[0]] || pairing.owned[row.cells[1]]) continue;
    require_free(row);
    pairing.pairs.emplace_back(row.cells[0], row.cells[1]);
  }
  return pairing;
}

}  // namespace

std::vector<Pairing> read_pairings(std::string_view text, const std::string& file,
                                   const Ruleset& ruleset, const Position& position) {
  if (ruleset.cell_names().empty() ||
      (!ruleset.zone_goal(Player::First) && !ruleset.zone_goal(Player::Second))) {
    throw BadInput(
        "--pairing needs a game of claiming cells in which a player's own cells decide "
        "the result, such as hex, bridgit, square or shannon; not " +
        ruleset.title());
  }
  PairingReader rows(file, ruleset);
  rows.read(text);
  if (!rows.first && rows.pairs.empty()) fail_at(file, 1, "there is no pair in this file");
  const Player mover = ruleset.game().mover(position);
  if (rows.first) {
    // The first move may be on the board already.
    const std::optional<ZoneGoal> goal = ruleset.zone_goal(opponent(mover));
    const bool made = goal && ruleset.game().split(position)[goal->own_field][rows.first->cells[0]];
    return {pairing_for(made ? opponent(mover) : mover, rows, file, ruleset, position)};
  }
  std::vector<Pairing> pairings;
  std::string objection;
  for (const Player player : {opponent(mover), mover}) {
    try {
      pairings.push_back(pairing_for(player, rows, file, ruleset, position));
    } catch (const BadInput& error) {
      if (objection.empty()) objection = error.what();
    }
  }
  if (pairings.empty()) throw BadInput(objection);
  return pairings;
}

}  // namespace winproof

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "trusted/games/connection/connection.hpp"
#include "trusted/text/rows.hpp"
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
  PairingReader(const InputFile& file, const ConnectionRuleset& ruleset)
      : file_(file.name), ruleset_(ruleset), names_(ruleset.cell_names()) {
    const auto is_cells = [this](std::string_view word) { return cells_of(word).has_value(); };
    RowReader rows(
        file.open(), file_,
        {.might_be_data = [&](const Row& row) { return might_be_moves(row.text, is_cells); },
         .has_fields = false});
    for (Row row; rows.read(row);) read_line(row.text, row.line);
    unused = rows.unused();
  }

  Unused unused;
  std::optional<PairingRow> first;
  std::vector<PairingRow> pairs;

 private:
  // A cell, or cells joined by dashes.
  std::optional<std::vector<Move>> cells_of(std::string_view word) const {
    if (const std::optional<Move> cell = ruleset_.find_cell(word)) return {{*cell}};
    std::vector<Move> cells;
    for (const std::string& name : split_words(word, "-")) {
      const std::optional<Move> cell = ruleset_.find_cell(name);
      if (!cell) return std::nullopt;
      cells.push_back(*cell);
    }
    return cells;
  }

  void read_line(std::string_view rest, std::size_t number) {
    PairingRow row{number, {}};
    for (std::string_view word; !(word = take_word(rest)).empty();) {
      const std::optional<std::vector<Move>> cells = cells_of(word);
      if (!cells) {
        fail_at(file_, number,
                "there is no cell " + in_quotes(word) + " on this board; a comment begins with #");
      }
      row.cells.insert(row.cells.end(), cells->begin(), cells->end());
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
  const ConnectionRuleset& ruleset_;
  std::vector<std::string> names_;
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

std::vector<Pairing> read_pairings(const InputFile& input, const Ruleset& ruleset,
                                   const Position& position, Unused& unused) {
  const std::string& file = input.name;
  const ConnectionRuleset* connection = describe(ruleset).connection;
  if (connection == nullptr) {
    throw BadInput(
        "--pairing needs a game of claiming cells in which a player's own cells decide "
        "the result, such as hex, bridgit, square or shannon; not " +
        ruleset.title());
  }
  const PairingReader rows(input, *connection);
  unused = rows.unused;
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

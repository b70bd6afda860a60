// Honest theorems of several kinds under one claim, with pins that are nearly right. All that the
// checker then prints, and all that the pins promise, must be true by brute force.
#pragma once
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "forger/trial.hpp"
#include "solve/methods.hpp"
#include "solve/region_search.hpp"
#include "support/bytes.hpp"

namespace winproof::testing {

// A game, with what brute force says of it in the checker's words.
class PlainBoard {
 public:
  struct Line {
    std::string moves;
    Position position;
  };

  explicit PlainBoard(std::string game)
      : name(std::move(game)), ruleset(named_game(name)), oracle(ruleset->game()) {}

  // Null if a move is illegal.
  std::optional<Position> after(const std::string& moves) const {
    try {
      return ruleset->position({{"moves", moves}});
    } catch (const BadInput&) {
      return std::nullopt;
    }
  }

  Line random_line(Random& random) {
    Line line{"", ruleset->game().rules().start};
    for (std::uint32_t more = random.below(4); more > 0; --more) {
      const auto& children = oracle.state(line.position.low_word()).children;
      if (children.empty()) break;
      const auto& [move, child] = random.pick(children);
      line.moves += ruleset->move_name(line.position, move) + " ";
      line.position = Bits::of(line.position.width(), child);
    }
    return line;
  }

  Outcome outcome(const Position& position) {
    for (const Outcome outcome : {Outcome::Win, Outcome::Loss}) {
      if (oracle.has_outcome(position.low_word(), outcome)) return outcome;
    }
    return Outcome::Draw;
  }

  std::vector<std::string> winning(const Position& position) {
    std::vector<std::string> names;
    for (const Move move : oracle.winning_moves(position.low_word())) {
      names.push_back(ruleset->move_name(position, move));
    }
    return names;
  }

  bool printed_rightly(const Checked& checked) {
    const std::string text = text_of(checked);
    const Json keys = keys_of(checked);
    if (const auto* table = checked.finding.as<SolvedTable>()) {
      std::vector<std::string> rows;
      for (const SolvedRow& row : *table->rows) {
        const auto& position = std::get<Position>(row.place);
        rows.push_back(ruleset->position_text(position) + ": " + outcome_name(outcome(position)));
      }
      return keys["table"] == Json(rows) &&
             text.ends_with(fmt::format(":\n  {}", fmt::join(rows, "\n  ")));
    }
    const Position position = checked.finding.position().value();
    const Outcome result = outcome(position);
    const Oracle::State& state = oracle.state(position.low_word());
    const Player winner = result == Outcome::Win ? state.mover : opponent(state.mover);
    const std::string verdict = result == Outcome::Draw
                                    ? "best play draws"
                                    : ruleset->player_name(winner) + " has a winning";
    if (!text.starts_with("From " + ruleset->position_text(position) + ": " + verdict))
      return false;
    if (keys["outcome"] != Json(outcome_name(result))) return false;
    if (!keys.contains("winning_moves")) return text.find("legal moves") == std::string::npos;
    const std::vector<std::string> moves = winning(position);
    const std::string ending =
        moves.empty() ? "none wins." : fmt::format(": {}.", fmt::join(moves, " "));
    return keys["winning_moves"] == Json(moves) && text.ends_with(ending) &&
           text.find(fmt::format("Of the {} legal", state.children.size())) != std::string::npos;
  }

  std::string name;
  std::unique_ptr<Ruleset> ruleset;
  Oracle oracle;
};

class PinForger {
 public:
  PinForger(Random& random, Tally& tally)
      : random_(random), tally_(tally), own_(random.pick(boards())) {
    Budget budget;
    budget.memory_bytes = std::size_t{16} << 20U;
    CertificateWriter writer(*own_.ruleset);
    for (int count = 0; count < 4; ++count) {
      const Position root = lines_.emplace_back(own_.random_line(random)).position;
      const std::array methods{"auto", "minimax", "general"};
      const auto solver = make_solver(*own_.ruleset, {random.pick(methods)}, budget);
      if (random.one_in(12)) {
        const auto regions = [&](const Position& position) { return solver->regions(position); };
        solve_by_regions(regions, root, false, Solver::Cadical, budget, writer);
      } else {
        solver->prove_position(root, !random.one_in(3), writer);
      }
    }
    theorems_ = body_so_far(writer);
  }

  void offer_one() {
    const PlainBoard::Line claimed = some_line();
    PlainBoard& board = random_.one_in(8) ? random_.pick(boards()) : own_;
    const std::string moves = random_.one_in(4) ? some_line().moves : claimed.moves;
    const std::optional<Position> pinned = board.after(moves);
    if (!pinned) return;
    const LoadedGame game{named_game(board.name), *pinned, !moves.empty()};
    const bool is_table = random_.one_in(3);
    const std::string claim =
        is_table ? table_claim(claimed)
                 : (random_.one_in(2) ? "o" : "m") + position_bytes(claimed.position);

    // Without --game, the other pins speak of the certificate's own position.
    Pins pins{.game = random_.one_in(4) ? nullptr : &game};
    const Position& root = pins.game != nullptr && &board == &own_ ? *pinned : claimed.position;
    bool promised =
        pins.game == nullptr || (&board == &own_ && (is_table || root == claimed.position));
    if (random_.one_in(3)) {
      pins.expect = slip(own_.outcome(root));
      promised &= pins.expect == own_.outcome(root);
    }
    if (random_.one_in(4)) promised &= pin_moves(pins, root);
    if (random_.one_in(4)) promised &= pin_rows(pins, pins.game != nullptr ? moves : "");
    if (random_.one_in(6)) promised &= pin_statement(pins, claimed.position);
    tally_.offer([&] { return check_bytes(seal(theorems_ + claim), no_budget(), {pins}); },
                 [&](const Checked& checked) { return promised && own_.printed_rightly(checked); });
  }

 private:
  static std::deque<PlainBoard>& boards() {
    static std::deque<PlainBoard> all = [] {
      std::deque<PlainBoard> made;
      for (const char* name : {"hex:2", "hex:3x2", "hex:2x3", "square:2", "mnk:3,2,3"})
        made.emplace_back(name);
      return made;
    }();
    return all;
  }

  PlainBoard::Line some_line() {
    return random_.one_in(6) ? own_.random_line(random_) : random_.pick(lines_);
  }
  Outcome slip(Outcome right) {
    return random_.one_in(5) ? static_cast<Outcome>(random_.below(3)) : right;
  }

  std::string table_claim(const PlainBoard::Line& first) {
    const Word rows = 1 + random_.below(3);
    std::string claim = "p" + leb128({rows});
    for (Word row = 0; row < rows; ++row) {
      const Position position = row == 0 ? first.position : some_line().position;
      claim +=
          position_bytes(position) + leb128({static_cast<Word>(slip(own_.outcome(position))), 0});
    }
    return claim;
  }

  // Each of these sets a pin, and returns whether it is true.
  bool pin_moves(Pins& pins, const Position& root) {
    const std::vector<std::string> right = own_.winning(root);
    const std::vector<std::string> cells = own_.ruleset->cell_names();
    std::set said(right.begin(), right.end());
    if (random_.one_in(3) && !said.empty()) said.erase(random_.pick(right));
    if (random_.one_in(3)) said.insert(random_.pick(cells));
    pins.winning_moves = fmt::format("{}", fmt::join(said, " "));
    return said == std::set(right.begin(), right.end());
  }

  bool pin_rows(Pins& pins, const std::string& root_moves) {
    std::string text = "moves,outcome\n";
    bool all_true = true;
    for (std::uint32_t rows = 1 + random_.below(2); rows > 0; --rows) {
      const std::string moves = random_.one_in(2) ? "" : some_line().moves;
      const std::optional<Position> position = own_.after(root_moves + moves);
      if (!position) return true;
      const Outcome said = slip(own_.outcome(*position));
      text += moves + "," + outcome_name(said) + "\n";
      all_true &= said == own_.outcome(*position);
    }
    pins.table = input_text("pinned.csv", text);
    return all_true;
  }

  bool pin_statement(Pins& pins, const Position& near) {
    std::string fields;
    for (const Bits& field :
         own_.ruleset->game().split(random_.one_in(4) ? some_line().position : near)) {
      fields += " " + number_text(field);
    }
    const std::array shapes{"(win first{0})", "(win second{0})", "(not (win first{0}))",
                            "(not (or (win first{0}) (win second{0})))"};
    const std::string body = fmt::format(fmt::runtime(random_.pick(shapes)), fields);
    const ScriptText script{"pinned.proof", "(theorem t () " + body + ")"};
    const bool readable =
        pins.game == nullptr || pins.game->ruleset->title() == own_.ruleset->title();
    if (!readable) return true;
    pins.statement = script;
    return own_.oracle.holds(read_script(script, *own_.ruleset).statement);
  }

  Random& random_;
  Tally& tally_;
  PlainBoard& own_;
  std::vector<PlainBoard::Line> lines_;
  std::string theorems_;
};

inline void forge_pins(Random& random, Tally& tally) {
  PinForger forger(random, tally);
  for (int round = 0; round < 200; ++round) forger.offer_one();
}

}  // namespace winproof::testing

// Honest theorems of several kinds about a heap game, perhaps under other options than they were
// made for. The claims and pins that follow are nearly right, or reach a little further than the
// theorems.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "forger/heap_oracle.hpp"
#include "forger/trial.hpp"
#include "prove/heaps/closed_form_proof.hpp"
#include "search/impartial/heap_solver.hpp"
#include "support/bytes.hpp"

namespace winproof::testing {

class HeapForger {
 public:
  HeapForger(Random& random, Tally& tally) : random_(random), tally_(tally) {
    GameRequest request = random_game();
    load(request);
    CertificateWriter writer(game());
    do {
      add_evidence(writer);
    } while (random.one_in(2));
    const std::string records = body_so_far(writer).substr(game_bytes(game()).size());
    if (random.one_in(3)) load(request = with_other_option(request));
    request_ = request;
    theorems_ = game_bytes(game()) + records;
    if (random.one_in(4))
      theorems_ += "V" + leb128(random.one_in(2) ? Numbers{0} : Numbers{1, some_largest()});
  }

  void offer_one() {
    switch (proved_ && !random_.one_in(4) ? 0 : random_.below(4)) {
      case 0: return offer_form();
      case 1: return offer_table();
      case 2: return offer_values();
      default: return offer_position();
    }
  }

 private:
  // A closed form that looks its answer up in a list, with an entry for each h1 and h2.
  struct Form {
    bool gives_nim_values;
    std::size_t count;
    Word largest;
    std::vector<Word> entries;

    Heaps heaps(std::size_t entry) const {
      return count == 1 ? Heaps{entry} : Heaps{entry / (largest + 1), entry % (largest + 1)};
    }
    std::string text() const {
      return fmt::format("[{}][{}]", fmt::join(entries, ", "),
                         count == 1 ? "h1" : fmt::format("h1 * {} + h2", largest + 1));
    }
  };

  const HeapRuleset& game() const { return *as_heap_game(*ruleset_); }

  void load(const GameRequest& request) {
    ruleset_ = load_game(request).ruleset;
    truth_ = PlainHeapGame(game().heap_rules());
  }

  void add_evidence(CertificateWriter& writer) {
    const std::uint32_t kind = random_.below(4);
    if (kind == 0 && has_induction(game().heap_rules(), count_)) {
      proved_ = draft_form(false);
      const ClosedForm form{proved_->gives_nim_values, parse_expression(proved_->text(), count_),
                            count_, proved_->largest};
      if (prove_closed_form(game(), form, Solver::Cadical, no_budget(), writer)) {
        throw FalseTheorem("a true closed form was refuted: " + proved_->text());
      }
    } else if (kind == 1) {
      Labeller labeller(game(), no_budget());
      for (int more = 0; more < 20; ++more) {
        const auto position = game().model().position_of(some_heaps(count_, largest_));
        if (!position) continue;
        const Word spare =
            random_.below(std::min<Word>(4, Word{1} << game().model().spare_width()));
        labeller.keep(spare == 0 ? *position : game().model().with_spare_heap(*position, spare));
      }
      labeller.write(writer);
    } else {
      const std::vector<Heaps> rows{Heaps(count_, kind == 2 ? largest_ : random_.below(largest_))};
      HeapSolver solver(game(), rows, no_budget());
      solver.verdict(rows[0]);
      for (int more = 0; more < 12; ++more) solver.verdict(some_heaps(count_, rows[0][0]));
      solver.write(writer);
    }
  }

  GameRequest with_other_option(GameRequest request) {
    auto& options = request.options;
    if (random_.one_in(2)) {
      options["heaps"] = heaps_text(some_heaps(count_, largest_ + 2));
      if (random_.one_in(2)) options["heap-count"] = std::to_string(count_);
    } else if (options.erase("nim-heap") + options.erase("misere") == 0) {
      options["misere"] = "";
    }
    return request;
  }

  GameRequest random_game() {
    const std::array<std::string, 6> names{
        "nim",
        "wythoff",
        "grundy",
        fmt::format("subtract:{},{}", 1 + random_.below(2), 3 + random_.below(2)),
        fmt::format("octal:0.{}", 1 + random_.below(7)),
        fmt::format("octal:0.{}", 10 * (1 + random_.below(7)) + random_.below(8))};
    GameRequest request{random_.pick(names), {}};
    count_ = request.name == "wythoff" ? 2 : 1 + random_.below(2);
    largest_ = 2 + random_.below(count_ == 1 ? 8 : 3);
    request.options["heaps"] = heaps_text(Heaps(count_, largest_));
    if (random_.one_in(2)) {
      request.options["misere"] = "";
    } else if (random_.one_in(2) && (request.name == "nim" || request.name[0] == 's')) {
      request.options["nim-heap"] = "";
    }
    return request;
  }

  Heaps some_heaps(std::size_t count, Word largest) {
    Heaps heaps(count);
    for (Word& heap : heaps) heap = random_.below(largest + 1);
    return heaps;
  }

  // Mostly what the theorems cover.
  std::size_t some_count() { return random_.one_in(6) ? 1 + random_.below(2) : count_; }
  Word some_largest() { return random_.one_in(2) ? largest_ : random_.below(largest_ + 3); }
  Word slip(Word right) { return random_.one_in(8) ? random_.below(3) : right; }

  // Wythoff's game has two heaps, and misère play has no nim values.
  bool is_position(std::size_t count) const { return !game().heap_rules().diagonal || count == 2; }
  bool has_nim_value(const Heaps& heaps, Word value) {
    return !game().misere() && truth_.value(heaps) == value;
  }
  Word entry_of(const Form& form, std::size_t entry) {
    const Word value = truth_.value(form.heaps(entry));
    return form.gives_nim_values ? value : Word{value == 0};
  }

  Form draft_form(bool forged) {
    Form form{game().model().spare_width() > 0, count_, largest_, {}};
    if (forged && random_.one_in(2)) form = {random_.one_in(2), some_count(), some_largest(), {}};
    form.entries.resize((form.largest + 1) * (form.count == 1 ? 1 : form.largest + 1));
    for (std::size_t i = 0; i < form.entries.size(); ++i) form.entries[i] = entry_of(form, i);
    if (forged && random_.one_in(3)) random_.pick(form.entries) ^= 1U;
    if (forged && random_.one_in(8) && form.entries.size() > 1) form.entries.pop_back();
    return form;
  }

  template <typename Judge>
  void offer(const std::string& claim, Judge is_true, const Heaps& near = {}) {
    const Heaps heaps = near.empty() || random_.one_in(4) ? some_heaps(count_, largest_) : near;
    GameRequest request = random_.one_in(8) ? with_other_option(request_) : request_;
    request.options.erase("heap-count");
    request.options["heaps"] = heaps_text(heaps);
    std::optional<LoadedGame> wanted;
    Pins pins;
    bool promised = true;
    if (random_.one_in(3) && is_position(heaps.size())) {
      pins.game = &wanted.emplace(load_game(request));
      pins.expect = random_.one_in(2) ? Outcome::Win : Outcome::Loss;
      promised = request.options.contains("misere") == game().misere() &&
                 (pins.expect == Outcome::Loss) == (truth_.value(heaps) == 0);
    } else if (random_.one_in(4) && is_position(heaps.size()) && !game().misere()) {
      const Word value = slip(truth_.value(heaps));
      pins.table = input_text(
          "pinned.tsv", fmt::format("heaps\tnim_value\n{}\t{}\n", fmt::join(heaps, " "), value));
      promised = has_nim_value(heaps, value);
    }
    tally_.offer(
        [&] {
          return check_bytes(seal(theorems_ + claim, certificate_header_2), no_budget(), {pins});
        },
        [&](const Checked& checked) {
          return promised && is_true(keys_of(checked), words_of(checked));
        });
  }

  static std::string words_of(const Checked& checked) {
    return fmt::format("{} ", fmt::join(split_words(text_of(checked)), " "));
  }
  static bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
  }

  void offer_form() {
    const Form form = draft_form(true);
    const auto how = proved_ ? HeapClaim::FormByInduction : HeapClaim::FormByTable;
    const std::string text = form.text();
    const std::string head = leb128({static_cast<Word>(how), Word{form.gives_nim_values},
                                     form.count, form.largest, text.size()});
    offer("h" + head + text, [&](const Json& /*keys*/, const std::string& /*text*/) {
      std::vector<Word> right((form.largest + 1) * (form.count == 1 ? 1 : form.largest + 1));
      for (std::size_t i = 0; i < right.size(); ++i) right[i] = entry_of(form, i);
      return form.entries == right && is_position(form.count) &&
             !(form.gives_nim_values && game().misere());
    });
  }

  void offer_table() {
    const Word rows = 1 + random_.below(2);
    std::string claim = "p" + leb128({rows});
    bool all_true = true;
    std::vector<std::string> printed;
    Heaps heaps;
    for (Word row = 0; row < rows; ++row) {
      heaps = some_heaps(some_count(), some_largest());
      const Word right = truth_.value(heaps) == 0 ? 1 : 0;
      const Word outcome = slip(right);
      const Word value = slip(truth_.value(heaps));
      const bool valued = random_.one_in(3);
      claim += leb128({heaps.size()}) + leb128(heaps) + leb128({outcome, Word{valued}});
      if (valued) claim += leb128({value});
      all_true &= is_position(heaps.size()) && outcome == right;
      all_true &= !valued || has_nim_value(heaps, value);
      printed.push_back(fmt::format("heaps {}: {}{}", heaps_text(heaps),
                                    right == 1 ? "loss" : "win",
                                    valued ? fmt::format(", nim value {}", value) : ""));
    }
    const auto is_true = [&](const Json& keys, const std::string& text) {
      return all_true && keys["table"] == Json(printed) &&
             has(text, fmt::format(": {} ", fmt::join(printed, " ")));
    };
    offer(claim, is_true, heaps);
  }

  void offer_values() {
    const Word largest = some_largest();
    const bool pairs = game().heap_rules().diagonal;
    offer("h" + leb128({static_cast<Word>(HeapClaim::Values), largest}),
          [&](const Json& keys, const std::string& text) {
            const Form grid{true, pairs ? 2U : 1U, largest, {}};
            std::vector<Word> values;
            std::vector<Word> lost;
            std::vector<std::string> lost_pairs;
            for (std::size_t i = 0; i < (largest + 1) * (pairs ? largest + 1 : 1); ++i) {
              if (values.emplace_back(entry_of(grid, i)) != 0) continue;
              lost.push_back(i);
              lost_pairs.push_back(heaps_text(grid.heaps(i)));
            }
            const auto lists = [&](const auto& items) {
              return items.empty() || has(text, fmt::format("are: {} ", fmt::join(items, " ")));
            };
            const bool lost_right =
                pairs ? keys["p_positions"] == Json(lost_pairs) && lists(lost_pairs)
                      : keys["p_positions"].dump() == Json(lost).dump() && lists(lost);
            if (!keys.contains("values")) return lost_right && !has(text, "nim values");
            return lost_right && !game().misere() && keys["values"].dump() == Json(values).dump() &&
                   lists(values);
          });
  }

  void offer_position() {
    const Heaps heaps = some_heaps(count_, largest_);
    const Position position =
        game().model().position_of(heaps).value_or(game().game().rules().start);
    const Heaps held = game().model().heaps_of(position);
    const std::string claim = (random_.one_in(2) ? "o" : "m") + position_bytes(position);
    const auto is_true = [&](const Json& keys, const std::string& text) {
      const bool wins = truth_.value(held) != 0;
      const std::string winner = ruleset_->player_name(wins ? Player::First : Player::Second);
      const std::string value = fmt::format("The nim value is {}.", truth_.value(held));
      return keys["winner"] == Json(wins ? "first" : "second") &&
             has(text, winner + " has a winning") &&
             has(text, "nim value") == keys.contains("nim_value") &&
             (!keys.contains("nim_value") ||
              (has_nim_value(held, keys["nim_value"].get<Word>()) && has(text, value))) &&
             (claim[0] == 'o' || are_the_winning_moves(held, keys["winning_moves"]));
    };
    offer(claim, is_true, held);
  }

  bool are_the_winning_moves(const Heaps& heaps, const Json& listed) {
    std::set<Heaps> said;
    for (const std::string& name : listed.get<std::vector<std::string>>()) {
      said.insert(PlainHeapGame::sorted(parse_heaps(name)));
    }
    std::set<Heaps> winning = truth_.options(heaps);
    std::erase_if(winning, [&](const Heaps& after) { return truth_.value(after) != 0; });
    return said == winning;
  }

  Random& random_;
  Tally& tally_;
  std::size_t count_ = 0;
  Word largest_ = 0;
  GameRequest request_;
  std::unique_ptr<Ruleset> ruleset_;
  PlainHeapGame truth_{{}};
  std::optional<Form> proved_;
  std::string theorems_;
};

inline void forge_heap_claims(Random& random, Tally& tally) {
  HeapForger forger(random, tally);
  for (int round = 0; round < 50; ++round) forger.offer_one();
}

}  // namespace winproof::testing

// Honest theorems about a heap game, followed by claims that are nearly right, or that reach a
// little further than the theorems do: tables, lists of values, winning moves and closed forms.
#pragma once

#include <fmt/format.h>

#include "forger/heap_oracle.hpp"
#include "forger/trial.hpp"
#include "prove/heaps/closed_form_proof.hpp"
#include "search/impartial/heap_solver.hpp"
#include "support/bytes.hpp"

namespace winproof::testing {

class HeapForger {
 public:
  HeapForger(Random& random, Tally& tally)
      : random_(random),
        tally_(tally),
        request_(random_game()),
        ruleset_(load_game(request_).ruleset),
        game_(*as_heap_game(*ruleset_)),
        truth_(game_.heap_rules()) {
    CertificateWriter writer(game_);
    if (random.one_in(2) && has_induction(game_.heap_rules(), count_)) {
      proved_ = draft_form(false);
      const ClosedForm form{proved_->gives_nim_values, parse_expression(proved_->text(), count_),
                            count_, proved_->largest};
      if (prove_closed_form(game_, form, Solver::Cadical, no_budget(), writer)) {
        throw FalseTheorem("a true closed form was refuted: " + proved_->text());
      }
    } else {
      const std::vector<Heaps> rows{Heaps(count_, largest_)};
      HeapSolver solver(game_, rows, no_budget());
      solver.verdict(rows[0]);
      for (int more = 0; more < 12; ++more) solver.verdict(some_heaps(count_, largest_));
      solver.write(writer);
    }
    theorems_ = body_so_far(writer);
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
  bool is_position(std::size_t count) const { return !game_.heap_rules().diagonal || count == 2; }
  bool has_nim_value(const Heaps& heaps, Word value) {
    return !game_.misere() && truth_.value(heaps) == value;
  }
  Word entry_of(const Form& form, std::size_t entry) {
    const Word value = truth_.value(form.heaps(entry));
    return form.gives_nim_values ? value : Word{value == 0};
  }

  Form draft_form(bool forged) {
    Form form{game_.model().spare_width() > 0, count_, largest_, {}};
    if (forged && random_.one_in(2)) form = {random_.one_in(2), some_count(), some_largest(), {}};
    form.entries.resize((form.largest + 1) * (form.count == 1 ? 1 : form.largest + 1));
    for (std::size_t i = 0; i < form.entries.size(); ++i) form.entries[i] = entry_of(form, i);
    if (forged && random_.one_in(3)) random_.pick(form.entries) ^= 1U;
    if (forged && random_.one_in(8) && form.entries.size() > 1) form.entries.pop_back();
    return form;
  }

  template <typename Judge>
  void offer(const std::string& claim, Judge is_true) {
    tally_.offer([&] { return check_bytes(seal(theorems_ + claim), no_budget()); },
                 [&](const Checked& checked) { return is_true(checked.finding.details); });
  }

  void offer_form() {
    const Form form = draft_form(true);
    const auto how = proved_ ? HeapClaim::FormByInduction : HeapClaim::FormByTable;
    const std::string text = form.text();
    const std::string head = leb128({static_cast<Word>(how), Word{form.gives_nim_values},
                                     form.count, form.largest, text.size()});
    offer("h" + head + text, [&](const auto&) {
      std::vector<Word> right((form.largest + 1) * (form.count == 1 ? 1 : form.largest + 1));
      for (std::size_t i = 0; i < right.size(); ++i) right[i] = entry_of(form, i);
      return form.entries == right && is_position(form.count) &&
             !(form.gives_nim_values && game_.misere());
    });
  }

  void offer_table() {
    const Word rows = 1 + random_.below(2);
    std::string claim = "p" + leb128({rows});
    bool all_true = true;
    for (Word row = 0; row < rows; ++row) {
      const Heaps heaps = some_heaps(some_count(), some_largest());
      const Word right = truth_.value(heaps) == 0 ? 1 : 0;
      const Word outcome = slip(right);
      const Word value = slip(truth_.value(heaps));
      const bool valued = random_.one_in(3);
      claim += leb128({heaps.size()}) + leb128(heaps) + leb128({outcome, Word{valued}});
      if (valued) claim += leb128({value});
      all_true &= is_position(heaps.size()) && outcome == right;
      all_true &= !valued || has_nim_value(heaps, value);
    }
    offer(claim, [&](const auto&) { return all_true; });
  }

  void offer_values() {
    const Word largest = some_largest();
    const bool pairs = game_.heap_rules().diagonal;
    offer("h" + leb128({static_cast<Word>(HeapClaim::Values), largest}), [&](const auto& details) {
      const Form grid{true, pairs ? 2U : 1U, largest, {}};
      std::vector<Word> values;
      std::vector<Word> lost;
      std::vector<std::string> lost_pairs;
      for (std::size_t i = 0; i < (largest + 1) * (pairs ? largest + 1 : 1); ++i) {
        if (values.emplace_back(entry_of(grid, i)) != 0) continue;
        lost.push_back(i);
        lost_pairs.push_back(heaps_text(grid.heaps(i)));
      }
      using Detail = Finding::Detail;
      return details.at("p_positions") == (pairs ? Detail(lost_pairs) : Detail(lost)) &&
             (!details.contains("values") ||
              (!game_.misere() && details.at("values") == Detail(values)));
    });
  }

  void offer_position() {
    const Heaps heaps = some_heaps(count_, largest_);
    const Position position = game_.model().position_of(heaps).value_or(game_.game().rules().start);
    const Heaps held = game_.model().heaps_of(position);
    const std::string claim = (random_.one_in(2) ? "o" : "m") + position_bytes(position);
    offer(claim, [&](const auto& details) {
      const std::string winner = truth_.value(held) != 0 ? "first" : "second";
      return details.at("winner") == Finding::Detail(winner) &&
             (!details.contains("nim_value") ||
              has_nim_value(held, std::get<Word>(details.at("nim_value")))) &&
             (claim[0] == 'o' || are_the_winning_moves(held, details.at("winning_moves")));
    });
  }

  bool are_the_winning_moves(const Heaps& heaps, const Finding::Detail& listed) {
    std::set<Heaps> said;
    for (const std::string& name : std::get<std::vector<std::string>>(listed)) {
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
  const HeapRuleset& game_;
  PlainHeapGame truth_;
  std::optional<Form> proved_;
  std::string theorems_;
};

inline void forge_heap_claims(Random& random, Tally& tally) {
  HeapForger forger(random, tally);
  for (int round = 0; round < 50; ++round) forger.offer_one();
}

}  // namespace winproof::testing

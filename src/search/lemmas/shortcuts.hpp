// What lemmas do for the contest "can this player win?". They give search a smaller game:
//
// - A leaf ends it early.
// - A reduction is an equivalence that replaces a position, wherever it applies and does not raise
//   the rank. After each move, each is tried once, in the order of the script.
// - Symmetries are equivalences that have a period. Of all images, the least is then kept.
//
// Any other lemma holds in one direction only. It can still shorten the strategy.
#pragma once

#include "search/general/searches.hpp"
#include "search/lemmas/lemma_set.hpp"

namespace winproof::lemmas {

// What the player who gets their way in the contest achieves.
inline Aim aim_of(Player asked, Player winner) { return {winner, winner != asked}; }
inline Player asked_by(Aim aim) { return aim.draw_suffices ? opponent(aim.player) : aim.player; }

// Whether a form can be cited at the game's fields, which are taken to be valid.
Term applies(const Game& game, const Citable& form);

class Shortcuts {
 public:
  Shortcuts(const Game& game, const LemmaSet& lemmas, Player asked);

  general::ContestRules search_rules(Term order) const;

  // How search treats one valid position, told as a step that a strategy can cite.
  struct Step {
    bool over = false;
    std::optional<std::size_t> form = {};  // absent where it plays by the rules
    general::Row premise = {};             // unless the form is a leaf; valid until the next call
    std::size_t stage = 0;                 // the reductions that are then behind it
  };
  Step step(general::Row position, Player winner, std::size_t stage);

  // The forms that conclude this aim, but are none of the three kinds.
  std::span<const std::size_t> one_way(Player winner) const { return one_way_[index_of(winner)]; }

 private:
  struct Equivalence {
    Term applies;
    std::vector<Term> image;
    std::array<std::size_t, 2> forms;  // for each winner
  };
  // A symmetry, as an earlier one followed by a generator. The first is the identity.
  struct Element {
    std::size_t earlier;
    std::size_t generator;
    std::size_t first_generator;
  };

  void sort_forms(const LemmaSet& lemmas);
  void add_equivalence(const LemmaSet& lemmas, std::size_t first, std::size_t second);
  void generate_group(std::span<const Word> samples);
  std::vector<Term> at(std::span<const Term> terms, std::span<const Term> position) const;
  // The least image of the fields, and then 0 or 1 + the generator with which to get there.
  std::vector<Term> least_image() const;
  compiled::RowTerms step_terms() const;

  const Game& game_;
  Player asked_;
  std::array<std::vector<std::pair<Term, std::size_t>>, 2> leaves_;
  std::array<std::vector<std::size_t>, 2> one_way_;
  std::vector<Equivalence> reductions_;
  std::vector<Equivalence> generators_;
  std::vector<Element> group_;
  std::optional<general::Routine> steps_;
};

}  // namespace winproof::lemmas

// The rules that search plays by: the game's own, or those that its lemmas make of them.
#pragma once

#include "search/lemmas/shortcuts.hpp"

namespace winproof::lemmas {

class Guide {
 public:
  // The set may be null. It and the ruleset must outlive this.
  Guide(const Ruleset& ruleset, LemmaSet* set) : ruleset_(ruleset), set_(set) {
    if (set == nullptr || set->forms().empty()) return;
    for (const Player asked : both_players) shortcuts_.emplace_back(ruleset.game(), *set, asked);
  }

  // Whether there is a lemma that a strategy could cite. The next two need one.
  bool cites() const { return !shortcuts_.empty(); }
  LemmaSet& set() const { return *set_; }
  Shortcuts& shortcuts(Aim aim) { return shortcuts_[index_of(asked_by(aim))]; }

  std::vector<general::ContestRules> rules() const {
    general::SearchRules own = general::search_rules(ruleset_);
    if (set_ != nullptr && set_->order()) own.order = set_->order();
    if (!cites()) return {{own, own.fields}};
    return {shortcuts_[0].search_rules(own.order), shortcuts_[1].search_rules(own.order)};
  }

 private:
  const Ruleset& ruleset_;
  LemmaSet* set_;
  std::vector<Shortcuts> shortcuts_;
};

}  // namespace winproof::lemmas

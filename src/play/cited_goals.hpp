// The goals that a strategy which cites lemmas has proved. Play needs more than the record lists:
// it passes through mirror images, and goes on where a lemma ended the proof.
#pragma once

#include <map>
#include <vector>

#include "prove/citable.hpp"
#include "search/general/routine.hpp"
#include "trusted/check/certificate.hpp"

namespace winproof::play {

class CitedGoals {
 public:
  using Row = std::span<const Word>;
  // A cited lemma that needs no values. Its terms are over the game's fields.
  struct Rule {
    Aim conclusion;
    Term applies;
    std::vector<AimAt> premises;
  };
  // How many goals one question may look at. The page's script has the same limit.
  static constexpr std::size_t most_steps = 2000;

  // `checked` and `proof` must outlive this.
  CitedGoals(const Checked& checked, const CitedProof& proof);

  std::span<const Rule> rules() const { return rules_; }
  // The record has the goal, or it is a good ending, or the rules lead from it to such goals.
  bool is_known(Aim aim, Row position);

 private:
  using Answers = std::map<std::pair<std::size_t, std::vector<Word>>, bool>;

  bool is_listed(Aim aim, Row position) const;
  bool derive(Aim aim, Row position, Answers& answers);

  Goals listed_;
  std::vector<Rule> rules_;
  general::Routine routine_;
};

}  // namespace winproof::play

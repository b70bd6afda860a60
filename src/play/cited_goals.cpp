#include "play/cited_goals.hpp"

#include "prove/samples.hpp"
#include "search/lemmas/shortcuts.hpp"

namespace winproof::play {
namespace {

constexpr std::size_t first_rule_word = 3;

// Leaves come first, as they settle a question at once.
std::vector<CitedGoals::Rule> rules_of(const Checked& checked, const CitedProof& proof) {
  const Game& game = checked.ruleset->game();
  const std::vector<Word> samples = sample_positions(game, Machine(game));
  std::vector<CitedGoals::Rule> rules;
  for (const std::size_t number : proof.lemmas) {
    const Formula& statement = *checked.theorems[number].as<Formula>();
    const Aim conclusion = Citation(game, statement).conclusion();
    game.terms().restart_work();
    for (const Citable& form : citable_forms(game, statement, {}, samples).forms) {
      if (form.value || form.conclusion != conclusion) continue;
      rules.push_back({conclusion, lemmas::applies(game, form), form.premises});
    }
  }
  std::stable_partition(rules.begin(), rules.end(),
                        [](const auto& rule) { return rule.premises.empty(); });
  return rules;
}

// Words for: over; won by each. Then for each rule, whether it applies, and its premises.
compiled::RowTerms goal_terms(const GameRules& game, std::span<const CitedGoals::Rule> rules) {
  compiled::RowTerms row{game.fields, game.move, {{game.over}, {game.won[0]}, {game.won[1]}}};
  for (const CitedGoals::Rule& rule : rules) {
    row.groups.push_back({rule.applies});
    for (const AimAt& premise : rule.premises) row.groups.push_back(premise.position);
  }
  return row;
}

}  // namespace

CitedGoals::CitedGoals(const Checked& checked, const CitedProof& proof)
    : listed_(no_goals(checked.ruleset->game())),
      rules_(rules_of(checked, proof)),
      routine_(goal_terms(checked.ruleset->game().rules(), rules_)) {
  const std::size_t words = words_for(checked.ruleset->game().position_width());
  for (const Aim aim : all_aims) {
    for (Row rest = proof.reached[aim.number()]; !rest.empty(); rest = rest.subspan(words)) {
      listed_[aim.number()].insert(rest.first(words));
    }
  }
}

bool CitedGoals::is_listed(Aim aim, Row position) const {
  return std::ranges::any_of(all_aims, [&](Aim stronger) {
    return stronger.implies(aim) && listed_[stronger.number()].find(position);
  });
}

// A goal counts as unknown while it is being derived, so that a symmetry does not go round.
bool CitedGoals::derive(Aim aim, Row position, Answers& answers) {
  if (is_listed(aim, position)) return true;
  const auto [answer, fresh] =
      answers.try_emplace({aim.number(), {position.begin(), position.end()}}, false);
  if (!fresh || answers.size() > most_steps) return answer->second;
  const Row result = routine_(position);
  const std::vector<Word> row(result.begin(), result.end());
  if (row[0] != 0) {
    return answer->second = aim.draw_suffices ? row[1 + index_of(opponent(aim.player))] == 0
                                              : row[1 + index_of(aim.player)] != 0;
  }
  Row rest = std::span(row).subspan(first_rule_word);
  for (const Rule& rule : rules_) {
    bool holds = rest[0] != 0 && rule.conclusion.implies(aim);
    rest = rest.subspan(1);
    for (const AimAt& premise : rule.premises) {
      holds = holds && derive(premise.aim, rest.first(position.size()), answers);
      rest = rest.subspan(position.size());
    }
    if (holds) return answer->second = true;
  }
  return false;
}

bool CitedGoals::is_known(Aim aim, Row position) {
  Answers answers;
  return derive(aim, position, answers);
}

}  // namespace winproof::play

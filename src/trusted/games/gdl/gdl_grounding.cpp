#include "trusted/games/gdl/gdl_grounding.hpp"

#include <algorithm>
#include <array>

#include "trusted/text/text.hpp"

namespace winproof::gdl {
namespace {

// Facts of the state that nest deeper than anything written, by more than the margin, are admitted
// a generation at a time while there are at most this many.
constexpr std::size_t depth_margin = 2;
constexpr std::size_t most_deep_facts = 256;

constexpr std::size_t last_stage = ~std::size_t{0};

}  // namespace

Grounder::Grounder(const Program& program, Limit most_terms, Limit most_steps)
    : program_(program),
      result_{.terms = GroundTerms(program, most_terms)},
      matcher_(terms_, most_steps),
      waiting_(program.symbols.size()) {
  result_.atoms.resize(program.symbols.size());
}

Grounding Grounder::run(const std::vector<const Rule*>& rules) {
  try {
    find_possible_atoms(rules);
    for (Id term = 0; term < terms_.size(); ++term) {
      result_.dependence.push_back(program_.symbols[terms_.symbol(term)].dependence);
    }
    finish();
  } catch (const LimitReached& limit) {
    throw LimitReached(printable(program_.file) + ":" +
                       std::to_string(rule_ == nullptr ? 1 : rule_->line) + ": " + limit.what());
  }
  return std::move(result_);
}

void Grounder::derive(Id atom) {
  if (is_possible(atom)) return;
  possible_.resize(terms_.size());
  possible_[atom] = true;
  queue_.push_back(atom);
}

std::size_t Grounder::stage_of(Id relation) const {
  return is_exact(relation) ? program_.symbols[relation].stratum : last_stage;
}

void Grounder::find_possible_atoms(const std::vector<const Rule*>& rules) {
  std::map<std::size_t, std::vector<const Rule*>> stages{{last_stage, {}}};
  for (const Rule* rule : rules) stages[stage_of(rule->head.symbol)].push_back(rule);
  for (const Rule& role : program_.roles) {
    result_.roles.push_back(matcher_.instantiate(role.head.args[0]));
  }
  for (const auto& [stage, its_rules] : stages) {
    begin_stage(stage, its_rules);
    saturate();
  }
  for (std::size_t count = deep_facts_.size(); !deep_facts_.empty() && count <= most_deep_facts;
       count += deep_facts_.size()) {
    for (const Id fact : std::exchange(deep_facts_, {})) {
      derive(terms_.make(std::array<Id, 2>{True, fact}));
    }
    saturate();
  }
}

// A rule that needs an atom of its own stage waits for one. The others apply now.
void Grounder::begin_stage(std::size_t stage, const std::vector<const Rule*>& rules) {
  for (const Rule* rule : rules) {
    bool waits = false;
    for (const Literal& literal : rule->body) {
      if (!literal.binds() || stage_of(literal.atom.symbol) != stage) continue;
      waiting_[literal.atom.symbol].emplace_back(rule, &literal);
      waits = true;
    }
    rule_ = rule;
    if (!waits) apply_rule(nullptr);
  }
  if (stage != last_stage) return;
  for (const Id relation : {Init, Next, Legal}) {
    for (const Id atom : result_.atoms[relation]) carry_over(atom);
  }
}

// From `init` and `next` to `true`, and from `legal` to `does`.
void Grounder::carry_over(Id atom) {
  const Id relation = terms_.symbol(atom);
  if (relation != Init && relation != Next && relation != Legal) return;
  const Id first = terms_.args(atom)[0];
  if (relation == Legal) {
    if (std::ranges::count(result_.roles, first) == 0) return;
    derive(terms_.make(std::array<Id, 3>{Does, first, terms_.args(atom)[1]}));
  } else if (relation == Init || terms_.depth(first) <= program_.depth + depth_margin) {
    derive(terms_.make(std::array<Id, 2>{True, first}));
  } else {
    deep_facts_.push_back(first);
  }
}

// Each instance is met when the last of its positive atoms leaves the queue.
void Grounder::saturate() {
  for (; !queue_.empty(); queue_.pop_front()) {
    const Id atom = queue_.front();
    const Id relation = terms_.symbol(atom);
    result_.atoms[relation].push_back(atom);
    admit(atom);
    for (const auto& use : waiting_[relation]) {
      rule_ = use.first;
      matcher_.if_matches(use.second->atom, atom, [&] {
        apply_rule(use.second);
        return true;
      });
    }
    if (!is_exact(relation)) carry_over(atom);
  }
}

}  // namespace winproof::gdl

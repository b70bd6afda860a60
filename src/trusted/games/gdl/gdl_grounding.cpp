#include "trusted/games/gdl/gdl_grounding.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit grounding_steps{"steps of grounding", 1U << 25U};
constexpr Limit ground_terms{"ground GDL terms", 1U << 19U};
constexpr Limit term_length{"characters in a ground GDL term", 4096};
constexpr Limit total_length{"characters in all ground GDL terms", 1U << 26U};
constexpr Limit ground_literals{"literals in ground GDL rules", 1U << 21U};

// Facts of the state that nest deeper than anything written, by more than the margin, are admitted
// a generation at a time while there are at most this many.
constexpr std::size_t depth_margin = 2;
constexpr std::size_t most_deep_facts = 256;

// The index holds each atom under its relation, its arguments and theirs. Keys may clash, since
// every candidate is matched in full.
constexpr std::size_t indexed_levels = 2;
constexpr std::uint64_t index_key(std::uint64_t prefix, std::uint64_t part) {
  return (prefix ^ prefix >> 32U) * 0x9e3779b97f4a7c15U + part + 1;
}

bool is_joined(const Literal& literal) {
  return literal.positive && literal.atom.symbol != Distinct;
}

class Grounder {
 public:
  explicit Grounder(const Program& program) : program_(program) {
    result_.atoms.resize(program.symbols.size());
  }

  Grounding run() {
    std::map<std::size_t, std::vector<const Rule*>> stages;
    for (const Rule& rule : program_.rules) stages[stage_of(rule.head.symbol)].push_back(&rule);
    stages.try_emplace(last_stage);
    for (const Rule& role : program_.roles) result_.roles.push_back(instantiate(role.head.args[0]));
    for (const auto& [stage, rules] : stages) {
      begin_stage(stage, rules);
      saturate();
    }
    for (std::size_t count = deep_facts_.size(); !deep_facts_.empty() && count <= most_deep_facts;
         count += deep_facts_.size()) {
      for (const Id fact : std::exchange(deep_facts_, {})) derive(make(True, {fact}));
      saturate();
    }
    return std::move(result_);
  }

  std::size_t line() const { return rule_ == nullptr ? 1 : rule_->line; }

 private:
  static constexpr std::size_t last_stage = ~std::size_t{0};

  std::size_t stage_of(Id relation) const {
    const Symbol& symbol = program_.symbols[relation];
    return symbol.dependence == Dependence::Nothing ? symbol.stratum : last_stage;
  }

  void step() { grounding_steps.check(++steps_); }

  Id make(Id symbol, const std::vector<Id>& args) {
    const auto [entry, is_new] = numbers_.try_emplace({symbol, args}, result_.terms.size());
    if (!is_new) return entry->second;
    Ground term{symbol, args, program_.symbols[symbol].name};
    for (const Id arg : args) {
      term.text += " " + result_.terms[arg].text;
      term.depth = std::max(term.depth, result_.terms[arg].depth + 1);
      term_length.check(term.text.size());
    }
    if (!args.empty()) term.text = "(" + term.text + ")";
    term_length.check(term.text.size());
    total_length.check(length_ += term.text.size());
    ground_terms.check(result_.terms.size() + 1);
    result_.terms.push_back(std::move(term));
    return entry->second;
  }

  Id instantiate(const Pattern& pattern) {
    step();
    if (pattern.variable) return values_[*pattern.variable].value();
    std::vector<Id> args;
    args.reserve(pattern.args.size());
    for (const Pattern& arg : pattern.args) args.push_back(instantiate(arg));
    return make(pattern.symbol, args);
  }

  // Binds variables, also if it fails, and lists them in `bound`.
  bool match(const Pattern& pattern, Id term, std::vector<Id>& bound) {
    step();
    if (pattern.variable) {
      std::optional<Id>& value = values_[*pattern.variable];
      if (value) return value == term;
      value = term;
      bound.push_back(*pattern.variable);
      return true;
    }
    if (pattern.symbol != result_.terms[term].symbol) return false;
    for (std::size_t i = 0; i < pattern.args.size(); ++i) {
      if (!match(pattern.args[i], result_.terms[term].args[i], bound)) return false;
    }
    return true;
  }

  void add_to_index(Id atom, Id part, std::uint64_t place, std::size_t levels) {
    step();
    const std::uint64_t key = index_key(place, result_.terms[part].symbol);
    index_[key].push_back(atom);
    for (std::size_t i = 0; levels > 0 && i < result_.terms[part].args.size(); ++i) {
      add_to_index(atom, result_.terms[part].args[i], index_key(key, i), levels - 1);
    }
  }

  // The shortest list of the index that has every match of the pattern, or null if any will do.
  const std::vector<Id>* candidates(const Pattern& pattern, std::uint64_t place,
                                    std::size_t levels) {
    step();
    Id symbol = pattern.symbol;
    if (pattern.variable) {
      const std::optional<Id> value = values_[*pattern.variable];
      if (!value) return nullptr;
      symbol = result_.terms[*value].symbol;
    }
    const std::uint64_t key = index_key(place, symbol);
    const auto found = index_.find(key);
    const std::vector<Id>* best = found == index_.end() ? &no_atoms_ : &found->second;
    for (std::size_t i = 0; levels > 0 && i < pattern.args.size(); ++i) {
      const std::vector<Id>* list = candidates(pattern.args[i], index_key(key, i), levels - 1);
      if (list != nullptr && list->size() < best->size()) best = list;
    }
    return best;
  }

  void derive(Id atom) {
    if (!std::exchange(result_.terms[atom].possible, true)) queue_.push_back(atom);
  }

  // Every variable is bound, and every positive literal is possible.
  void add_instance() {
    Instance instance;
    for (const auto& [atom, positive] : rule_->body) {
      if (atom.symbol == Distinct) {
        const Id left = instantiate(atom.args[0]);
        if ((left != instantiate(atom.args[1])) != positive) return;
      } else if (stage_of(atom.symbol) == last_stage) {
        (positive ? instance.positive : instance.negative).push_back(instantiate(atom));
      } else if (!positive) {
        const Id negated = instantiate(atom);
        if (result_.terms[negated].possible) return;
      }
    }
    const Id head = instantiate(rule_->head);
    derive(head);
    if (stage_of(rule_->head.symbol) != last_stage) return;
    ground_literals.check(literals_ += 1 + instance.positive.size() + instance.negative.size());
    result_.instances[head].push_back(std::move(instance));
  }

  void try_atom(std::size_t literal, Id atom) {
    std::vector<Id> bound;
    matched_[literal] = true;
    if (match(rule_->body[literal].atom, atom, bound)) join();
    matched_[literal] = false;
    for (const Id variable : bound) values_[variable].reset();
  }

  // Matches the remaining positive literals in every way, the one with fewest candidates first.
  void join() {
    const std::vector<Id>* fewest = nullptr;
    std::size_t literal = 0;
    for (std::size_t i = 0; i < rule_->body.size(); ++i) {
      step();
      if (matched_[i] || !is_joined(rule_->body[i])) continue;
      const std::vector<Id>* list = candidates(rule_->body[i].atom, 0, indexed_levels);
      if (fewest != nullptr && fewest->size() <= list->size()) continue;
      fewest = list;
      literal = i;
    }
    if (fewest == nullptr) {
      add_instance();
      return;
    }
    for (const Id atom : *fewest) try_atom(literal, atom);
  }

  void select(const Rule* rule) {
    rule_ = rule;
    values_.resize(std::max(values_.size(), rule->variable_count));
    matched_.resize(std::max(matched_.size(), rule->body.size()));
  }

  // A rule that needs an atom of its own stage waits for one. The others apply now.
  void begin_stage(std::size_t stage, const std::vector<const Rule*>& rules) {
    for (const Rule* rule : rules) {
      bool waits = false;
      for (std::size_t i = 0; i < rule->body.size(); ++i) {
        const Id relation = rule->body[i].atom.symbol;
        if (!is_joined(rule->body[i]) || stage_of(relation) != stage) continue;
        waiting_[relation].emplace_back(rule, i);
        waits = true;
      }
      select(rule);
      if (!waits) join();
    }
    if (stage != last_stage) return;
    for (const Id relation : {Init, Next, Legal}) {
      for (const Id atom : result_.atoms[relation]) carry_over(atom);
    }
  }

  // From `init` and `next` to `true`, and from `legal` to `does`.
  void carry_over(Id atom) {
    const Id relation = result_.terms[atom].symbol;
    const std::vector<Id> args = result_.terms[atom].args;
    if (relation == Legal) {
      if (std::ranges::count(result_.roles, args[0]) > 0) derive(make(Does, args));
    } else if (relation == Init || result_.terms[args[0]].depth <= program_.depth + depth_margin) {
      derive(make(True, args));
    } else {
      deep_facts_.push_back(args[0]);
    }
  }

  // Each instance is found when the last of its positive atoms leaves the queue.
  void saturate() {
    for (; !queue_.empty(); queue_.pop_front()) {
      const Id atom = queue_.front();
      const Id relation = result_.terms[atom].symbol;
      result_.atoms[relation].push_back(atom);
      add_to_index(atom, atom, 0, indexed_levels);
      for (const auto& [rule, literal] : waiting_[relation]) {
        select(rule);
        try_atom(literal, atom);
      }
      if ((relation == Next || relation == Legal) && stage_of(relation) == last_stage)
        carry_over(atom);
    }
  }

  const Program& program_;
  Grounding result_;
  std::map<std::pair<Id, std::vector<Id>>, Id> numbers_;
  std::unordered_map<std::uint64_t, std::vector<Id>> index_;
  const std::vector<Id> no_atoms_ = {};
  std::map<Id, std::vector<std::pair<const Rule*, std::size_t>>> waiting_;  // by relation
  std::deque<Id> queue_;
  std::vector<Id> deep_facts_;

  // The rule being matched.
  const Rule* rule_ = nullptr;
  std::vector<std::optional<Id>> values_;
  std::vector<bool> matched_;

  std::uint64_t steps_ = 0;
  std::uint64_t length_ = 0;
  std::uint64_t literals_ = 0;
};

}  // namespace

Grounding ground(const Program& program) {
  Grounder grounder(program);
  try {
    return grounder.run();
  } catch (const LimitReached& limit) {
    throw LimitReached(printable(program.file) + ":" + std::to_string(grounder.line()) + ": " +
                       limit.what());
  }
}

}  // namespace winproof::gdl

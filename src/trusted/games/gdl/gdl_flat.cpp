// Flat grounding lists every instance of every rule.
//
// A lemma spells out the terms of the rules that it mentions, and those follow the order in which
// instances and ground terms are found here. So that order is part of the certificate format, and
// these limits, which decide whether a game is grounded flat, must never be lowered.
#include <unordered_map>

#include "trusted/games/gdl/gdl_grounding.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit flat_steps{"steps of flat grounding", 1U << 25U};
constexpr Limit flat_terms{"terms of flat grounding", 1U << 19U};
constexpr Limit flat_literals{"literals of flat grounding", 1U << 21U};

// The index holds each atom under its relation, its arguments and theirs. Keys may clash, since
// every candidate is matched in full.
constexpr std::size_t indexed_levels = 2;
constexpr std::uint64_t index_key(std::uint64_t prefix, std::uint64_t part) {
  return (prefix ^ prefix >> 32U) * 0x9e3779b97f4a7c15U + part + 1;
}

class FlatGrounder final : public Grounder {
 public:
  explicit FlatGrounder(const Program& program) : Grounder(program, flat_terms, flat_steps) {}

 private:
  void admit(Id atom) override { add_to_index(atom, atom, 0, indexed_levels); }

  void add_to_index(Id atom, Id part, std::uint64_t place, std::size_t levels) {
    matcher_.step();
    const std::uint64_t key = index_key(place, terms_.symbol(part));
    index_[key].push_back(atom);
    for (std::size_t i = 0; levels > 0 && i < terms_.args(part).size(); ++i) {
      add_to_index(atom, terms_.args(part)[i], index_key(key, i), levels - 1);
    }
  }

  // The shortest list of the index that has every match of the pattern, or null if any will do.
  const std::vector<Id>* candidates(const Pattern& pattern, std::uint64_t place,
                                    std::size_t levels) {
    matcher_.step();
    Id symbol = pattern.symbol;
    if (pattern.variable) {
      const Id value = matcher_.value(*pattern.variable);
      if (value == absent) return nullptr;
      symbol = terms_.symbol(value);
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

  // Every variable is bound, and every positive literal is possible.
  void add_instance() {
    Instance instance;
    for (const auto& [atom, positive] : rule_->body) {
      if (atom.symbol == Distinct) {
        const Id left = matcher_.instantiate(atom.args[0]);
        if ((left != matcher_.instantiate(atom.args[1])) != positive) return;
      } else if (!is_exact(atom.symbol)) {
        (positive ? instance.positive : instance.negative).push_back(matcher_.instantiate(atom));
      } else if (!positive && is_possible(matcher_.instantiate(atom))) {
        return;
      }
    }
    const Id head = matcher_.instantiate(rule_->head);
    derive(head);
    if (is_exact(rule_->head.symbol)) return;
    flat_literals.check(literals_ += 1 + instance.positive.size() + instance.negative.size());
    result_.instances[head].push_back(std::move(instance));
  }

  void apply_rule(const Literal* matched) override {
    if (matched == nullptr) return join();
    const auto place = static_cast<std::size_t>(matched - rule_->body.data());
    matched_[place] = true;
    join();
    matched_[place] = false;
  }

  // Matches the remaining positive literals in every way, the one with fewest candidates first.
  void join() {
    const std::vector<Id>* fewest = nullptr;
    const Literal* chosen = nullptr;
    for (std::size_t i = 0; i < rule_->body.size(); ++i) {
      matcher_.step();
      if (matched_[i] || !rule_->body[i].binds()) continue;
      const std::vector<Id>* list = candidates(rule_->body[i].atom, 0, indexed_levels);
      if (fewest != nullptr && fewest->size() <= list->size()) continue;
      fewest = list;
      chosen = &rule_->body[i];
    }
    if (fewest == nullptr) return add_instance();
    for (const Id atom : *fewest) {
      matcher_.if_matches(chosen->atom, atom, [&] {
        apply_rule(chosen);
        return true;
      });
    }
  }

  std::unordered_map<std::uint64_t, std::vector<Id>> index_;
  const std::vector<Id> no_atoms_ = {};
  std::vector<bool> matched_ = std::vector<bool>(most_literals);
  std::uint64_t literals_ = 0;
};

}  // namespace

Grounding ground_flat(const Program& program) {
  std::vector<const Rule*> rules;
  for (const Rule& rule : program.rules) rules.push_back(&rule);
  return FlatGrounder(program).run(rules);
}

}  // namespace winproof::gdl

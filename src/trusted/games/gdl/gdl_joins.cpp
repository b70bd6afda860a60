#include "trusted/games/gdl/gdl_joins.hpp"

#include <algorithm>
#include <set>

namespace winproof::gdl {
namespace {

constexpr Limit planned_symbols{"symbols in the plans for joining GDL literals", 1U << 24U};
constexpr Limit index_entries{"entries in the indexes of grounding", 1U << 24U};

std::set<Id> variables_without_value(const Pattern& pattern, const Matcher& matcher) {
  std::set<Id> variables;
  add_variables(pattern, variables);
  std::erase_if(variables, [&](Id variable) { return matcher.value(variable) != absent; });
  return variables;
}

// Classes of variables, each named by one of its members.
class Classes {
 public:
  Id name(Id variable) {
    Id& parent = parents_.try_emplace(variable, variable).first->second;
    return parent == variable ? variable : parent = name(parent);
  }

  // Returns one of the variables, or `absent` if there is none.
  Id unite(const std::set<Id>& variables) {
    if (variables.empty()) return absent;
    const Id first = name(*variables.begin());
    for (const Id variable : variables) parents_[name(variable)] = first;
    return first;
  }

 private:
  std::map<Id, Id> parents_;
};

}  // namespace

std::unique_ptr<Remainder> Joiner::split(std::vector<const Literal*> literals,
                                         const Literal* matched, const Pattern* head) {
  std::erase(literals, matched);
  Classes classes;
  std::vector<Id> members;
  for (const Literal* literal : literals) {
    planned_symbols.check(planned_ += size_of(literal->atom));
    members.push_back(classes.unite(variables_without_value(literal->atom, matcher_)));
  }
  const Id of_head =
      head == nullptr ? absent : classes.unite(variables_without_value(*head, matcher_));

  auto rest = std::make_unique<Remainder>();
  std::map<Id, Group> groups;
  for (std::size_t i = 0; i < literals.size(); ++i) {
    if (members[i] == absent) {
      rest->ground.push_back(literals[i]);
    } else {
      add_literal(groups[classes.name(members[i])], literals[i]);
    }
  }
  for (auto& [name, group] : groups) {
    group.number = groups_++;
    if (name == of_head) {
      group.head = head;
      rest->open = std::make_unique<Group>(std::move(group));
    } else {
      rest->groups.push_back(std::move(group));
    }
  }
  return rest;
}

void Joiner::add_literal(Group& group, const Literal* literal) {
  group.literals.push_back(literal);
  std::vector<Id> key;
  std::vector<Id> shape;
  describe(literal->atom, key, shape);
  std::erase_if(key, [&](Id variable) { return matcher_.value(variable) == absent; });
  for (const Id variable : key) {
    if (std::ranges::count(group.context, variable) == 0) group.context.push_back(variable);
  }
  if (!literal->binds()) return;
  Index& index = indexes_.try_emplace(shape, Index{&literal->atom, key}).first->second;
  group.choices.push_back({literal, std::move(key), &index});
}

// Lists the variables as they first appear. Two patterns have the same shape if they differ only
// in the names of their variables, and the same ones have values.
void Joiner::describe(const Pattern& pattern, std::vector<Id>& variables,
                      std::vector<Id>& shape) const {
  if (!pattern.variable) {
    shape.push_back(3 * pattern.symbol);
    for (const Pattern& arg : pattern.args) describe(arg, variables, shape);
    return;
  }
  const auto place =
      static_cast<Id>(std::ranges::find(variables, *pattern.variable) - variables.begin());
  if (place == variables.size()) variables.push_back(*pattern.variable);
  shape.push_back(3 * place + (matcher_.value(*pattern.variable) == absent ? 1 : 2));
}

Tuples::Tuple Joiner::values_of(const std::vector<Id>& variables, const Matcher& matcher) {
  values_.clear();
  for (const Id variable : variables) values_.push_back(matcher.value(variable));
  return values_;
}

// No atom is admitted during a join, so a list that is being walked does not change.
const std::vector<Id>& Joiner::matches(const Group::Choice& choice) {
  Index& index = *choice.index;
  const std::vector<Id>& atoms = grounding_.atoms[index.pattern->symbol];
  for (; index.seen < atoms.size(); ++index.seen) {
    filer_.if_matches(*index.pattern, atoms[index.seen], [&] {
      index_entries.check(++filed_);
      const Id list = index.keys.add(values_of(index.key, filer_));
      index.lists.resize(index.keys.size());
      index.lists[list].push_back(atoms[index.seen]);
      return true;
    });
  }
  matcher_.step(1 + choice.key.size());
  const Id list = index.keys.find(values_of(choice.key, matcher_));
  return list == absent ? no_atoms_ : index.lists[list];
}

std::pair<Group::Choice*, const std::vector<Id>*> Joiner::fewest_matches(Group& group) {
  std::pair<Group::Choice*, const std::vector<Id>*> best{};
  for (Group::Choice& choice : group.choices) {
    const std::vector<Id>& atoms = matches(choice);
    if (best.first == nullptr || atoms.size() < best.second->size()) best = {&choice, &atoms};
    if (atoms.size() <= 1) break;
  }
  return best;
}

}  // namespace winproof::gdl

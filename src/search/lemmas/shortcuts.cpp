#include "search/lemmas/shortcuts.hpp"

#include <algorithm>
#include <set>

#include "prove/samples.hpp"
#include "search/compiled/simplify.hpp"

namespace winproof::lemmas {
namespace {

constexpr std::size_t most_symmetries = 256;
constexpr std::size_t index_width = 32;

// With the last field the most significant.
Term precedes(std::span<const Term> a, std::span<const Term> b) {
  Term before = a[0]->store->boolean(false);
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) before = less(a[i], b[i]) | (equal(a[i], b[i]) & before);
  }
  return before;
}

std::vector<Term> either(Term test, std::span<const Term> then, std::span<const Term> otherwise) {
  std::vector<Term> chosen;
  for (std::size_t i = 0; i < then.size(); ++i) chosen.push_back(ite(test, then[i], otherwise[i]));
  return chosen;
}

// A lemma that carries wins over often carries draws too. Where a draw suffices, that form is
// better.
bool asks_too_much(const Citable& form, Aim aim, std::span<const Citable> forms) {
  return form.conclusion != aim && std::ranges::any_of(forms, [&](const Citable& other) {
           return other.conclusion == aim && !other.premises.empty() &&
                  std::ranges::equal(other.premises, form.premises, {}, &AimAt::position,
                                     &AimAt::position);
         });
}

compiled::Simplifier at_valid_position(const Game& game) {
  compiled::Simplifier simplify(game.terms());
  simplify.replace(game.rules().valid, game.terms().boolean(true));
  return simplify;
}

}  // namespace

Term applies(const Game& game, const Citable& form) {
  Term condition = form.condition;
  for (const AimAt& premise : form.premises) {
    if (!form.premises_are_valid)
      condition = condition & game.at(game.rules().valid, premise.position);
  }
  return at_valid_position(game)(condition);
}

Shortcuts::Shortcuts(const Game& game, const LemmaSet& lemmas, Player asked)
    : game_(game), asked_(asked) {
  game.terms().restart_work();
  sort_forms(lemmas);
  generate_group(lemmas.samples());
}

void Shortcuts::sort_forms(const LemmaSet& lemmas) {
  const std::span<const Citable> forms = lemmas.forms();
  std::array<std::vector<std::size_t>, 2> halves;  // of equivalences, perhaps
  for (std::size_t i = 0; i < forms.size(); ++i) {
    const Citable& form = forms[i];
    const std::size_t side = index_of(form.conclusion.player);
    const Aim aim = aim_of(asked_, form.conclusion.player);
    if (!form.conclusion.implies(aim) || asks_too_much(form, aim, forms)) continue;
    if (form.premises.empty()) {
      leaves_[side].emplace_back(applies(game_, form), i);
    } else {
      const bool keeps_aim =
          form.premises.size() == 1 && form.premises[0].aim == aim && !form.value;
      (keeps_aim ? halves : one_way_)[side].push_back(i);
    }
  }
  // Of several ways to one image, the cheapest to test comes first.
  const auto cost = [&](std::size_t i) { return subterms(applies(game_, forms[i])).size(); };
  const auto partner = [&](std::size_t form, std::size_t side) {
    std::optional<std::size_t> best;
    for (const std::size_t other : halves[side]) {
      if (forms[other].premises[0].position != forms[form].premises[0].position) continue;
      if (forms[other].condition == forms[form].condition) return std::optional(other);
      if (!best || cost(other) < cost(*best)) best = other;
    }
    return best;
  };
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::size_t form : halves[side]) {
      const std::optional<std::size_t> other = partner(form, 1 - side);
      if (!other) one_way_[side].push_back(form);
      if (other && side == 0) add_equivalence(lemmas, form, *other);
    }
  }
}

void Shortcuts::add_equivalence(const LemmaSet& lemmas, std::size_t first, std::size_t second) {
  const GameRules& rules = game_.rules();
  compiled::Simplifier simplify(game_.terms());
  Equivalence found{
      simplify(applies(game_, lemmas.forms()[first]) & applies(game_, lemmas.forms()[second])),
      simplify(lemmas.forms()[first].premises[0].position),
      {first, second}};
  if (!period_of(game_, found.image, lemmas.samples())) {
    found.applies = simplify(found.applies & ~less(rules.rank, game_.at(rules.rank, found.image)));
    reductions_.push_back(std::move(found));
    return;
  }
  const auto same = std::ranges::find(generators_, found.image, &Equivalence::image);
  if (same == generators_.end()) {
    generators_.push_back(std::move(found));
  } else if (subterms(found.applies).size() < subterms(same->applies).size()) {
    *same = std::move(found);
  }
}

// Breadth first, so each element is a shortest product. Two are the same if they agree on the
// samples.
void Shortcuts::generate_group(std::span<const Word> samples) {
  std::vector<Program> maps;
  for (const Equivalence& generator : generators_)
    maps.push_back(compile(game_.rules().fields, generator.image));
  std::vector<std::vector<Word>> images{{samples.begin(), samples.end()}};
  group_.push_back({0, 0, 0});
  for (std::size_t earlier = 0; earlier < group_.size(); ++earlier) {
    for (std::size_t generator = 0; generator < maps.size() && group_.size() < most_symmetries;
         ++generator) {
      std::vector<Word> image = maps[generator].run(images[earlier]);
      if (std::ranges::find(images, image) != images.end()) continue;
      images.push_back(std::move(image));
      group_.push_back(
          {earlier, generator, earlier == 0 ? generator : group_[earlier].first_generator});
    }
  }
}

std::vector<Term> Shortcuts::at(std::span<const Term> terms, std::span<const Term> position) const {
  compiled::Simplifier there(game_.terms());
  there.replace(game_.rules().fields, position);
  return there(terms);
}

std::vector<Term> Shortcuts::least_image() const {
  Terms& terms = game_.terms();
  const std::vector<Term>& fields = game_.rules().fields;
  std::vector<std::vector<Term>> images{fields};
  std::vector<Term> reachable{terms.boolean(true)};
  std::vector<Term> least = fields;
  least.push_back(terms.number(index_width, 0));
  for (const Element& element : std::span(group_).subspan(1)) {
    const Equivalence& generator = generators_[element.generator];
    reachable.push_back(reachable[element.earlier] &
                        at({&generator.applies, 1}, images[element.earlier])[0]);
    std::vector<Term> image = images.emplace_back(at(generator.image, images[element.earlier]));
    const Term better = reachable.back() & precedes(image, least);
    image.push_back(terms.number(index_width, 1 + element.first_generator));
    least = compiled::Simplifier(terms)(either(better, image, least));
  }
  return least;
}

general::ContestRules Shortcuts::search_rules(Term order) const {
  Terms& terms = game_.terms();
  terms.restart_work();
  general::SearchRules rules{game_.rules(), order};
  std::vector<Term> reduced = rules.fields;
  for (const Equivalence& reduction : reductions_) {
    reduced = at(either(reduction.applies, reduction.image, rules.fields), reduced);
  }
  reduced = at(std::span<const Term>(least_image()).first(reduced.size()), reduced);
  rules.next = at(reduced, rules.next);

  std::array<Term, 2> settled{terms.boolean(false), terms.boolean(false)};
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& leaf : leaves_[side]) settled[side] = settled[side] | leaf.first;
  }
  const std::size_t own = index_of(asked_);
  rules.won[own] = ite(rules.over, rules.won[own], settled[own]);
  rules.won[1 - own] = terms.boolean(false);
  rules.over = rules.over | settled[0] | settled[1];
  rules.valid = terms.boolean(true);
  return {rules, reduced};
}

// Words for: over; 0 or 1 + a leaf, for each winner; the first generator. Then for each reduction,
// whether it changes the position, and its image. Then the image under each generator.
compiled::RowTerms Shortcuts::step_terms() const {
  Terms& terms = game_.terms();
  terms.restart_work();
  const GameRules& rules = game_.rules();
  compiled::RowTerms row{rules.fields, rules.move, {{rules.over}}};
  for (const auto& leaves : leaves_) {
    Term chosen = terms.number(index_width, 0);
    for (auto leaf = leaves.rbegin(); leaf != leaves.rend(); ++leaf) {
      chosen = ite(leaf->first, terms.number(index_width, 1 + leaf->second), chosen);
    }
    row.groups.push_back({chosen});
  }
  row.groups.push_back({least_image().back()});
  for (const Equivalence& reduction : reductions_) {
    std::vector<Term> same;
    std::ranges::transform(reduction.image, rules.fields, std::back_inserter(same), equal);
    row.groups.push_back({reduction.applies & ~terms.all(same)});
    row.groups.push_back(reduction.image);
  }
  for (const Equivalence& generator : generators_) row.groups.push_back(generator.image);
  return row;
}

Shortcuts::Step Shortcuts::step(general::Row position, Player winner, std::size_t stage) {
  if (!steps_) steps_.emplace(step_terms());
  const general::Row row = (*steps_)(position);
  const std::size_t side = index_of(winner);
  const std::size_t words = position.size();
  if (row[0] != 0) return {.over = true};
  if (row[1 + side] != 0) return {.form = row[1 + side] - 1};
  for (; stage < reductions_.size(); ++stage) {
    const general::Row own = row.subspan(4 + stage * (1 + words), 1 + words);
    if (own[0] != 0) return {false, reductions_[stage].forms[side], own.subspan(1), stage + 1};
  }
  if (row[3] == 0) return {};
  const std::size_t generator = row[3] - 1;
  return {false, generators_[generator].forms[side],
          row.subspan(4 + stage * (1 + words) + generator * words, words), stage};
}

}  // namespace winproof::lemmas

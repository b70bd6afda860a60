#include "trusted/check/term_printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace winproof {
namespace {

constexpr int deepest = 60;

// Short rules read best written out, unless the statement is about the rules themselves. Others go
// by the name that the rules give them.
bool goes_by_name(Term rule, Term move, bool about_rules) {
  if (!rule || rule->args.empty()) return false;
  const std::vector<Term> parts = subterms(rule);
  if (std::ranges::none_of(parts, [](Term part) { return part->is_free(); })) return false;
  return about_rules || parts.size() > (std::ranges::count(parts, move) > 0 ? 4U : 10U);
}

}  // namespace

TermPrinter::TermPrinter(const Ruleset& ruleset, Vocabulary& words, Term root, bool about_rules)
    : ruleset_(ruleset), game_(ruleset.game().rules()), words_(words), shapes_(root) {
  rules_ = {{"valid", Sign::Valid, game_.valid},
            {"over", Sign::Over, game_.over},
            {"legal", Sign::Legal, game_.legal},
            {"first-wins", Sign::FirstWins, game_.won[0]},
            {"second-wins", Sign::SecondWins, game_.won[1]},
            {"first-to-move", Sign::FirstToMove, game_.first_to_move},
            {"rank", Sign::Rank, game_.rank},
            {"some-move", Sign::SomeMove, game_.some_move}};
  std::set<std::string> suffixes;
  for (std::size_t i = 0; i < game_.next.size(); ++i) {
    const std::string suffix = "." + plain_variable_name(game_.fields[i]->name);
    if (suffixes.insert(suffix).second)
      rules_.push_back({"next", Sign::Next, game_.next[i], suffix});
  }
  std::erase_if(
      rules_, [&](const Rule& rule) { return !goes_by_name(rule.term, game_.move, about_rules); });
}

// A part that is deep, or long and repeated, gets a name, so the text stays as small as the term.
TermPrinter::Shown TermPrinter::show(Term term) {
  if (const auto found = texts_.find(term); found != texts_.end()) return found->second;
  Shown shown;
  if (++depth_ < deepest) shown = compose(term);
  --depth_;
  if (shown.text.empty() || shown.text.size() > (shapes_.uses(term) > 1 ? 60U : 2000U)) {
    named_.push_back(term);
    shown = {fmt::format("${}", named_.size())};
  }
  return texts_[term] = shown;
}

std::string TermPrinter::at_least(Binding binding, Term term) {
  const Shown shown = show(term);
  return shown.binding >= binding ? shown.text : "(" + shown.text + ")";
}

std::vector<std::string> TermPrinter::definitions() {
  std::vector<std::string> lines;
  // Composing one may name others.
  while (lines.size() < named_.size()) {
    const std::string text = compose(named_[lines.size()]).text;
    lines.push_back(fmt::format("${} = {}", lines.size() + 1, text));
  }
  for (const auto& [name, fields] : words_.groups()) {
    if (!groups_used_.contains(name)) continue;
    std::vector<std::string> parts;
    for (const Term field : fields) parts.push_back(words_.name(field));
    lines.push_back(fmt::format("{} = ({})", name, fmt::join(parts, ", ")));
  }
  lines.insert(lines.end(), tables_.begin(), tables_.end());
  return lines;
}

std::string TermPrinter::table_name(std::string_view letter,
                                    const std::vector<std::string>& entries) {
  constexpr std::size_t line_bytes = 90;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& entry : entries) {
    const bool full = text.size() - line_start + entry.size() > line_bytes;
    if (!text.empty()) text += full ? ",\n              " : ", ";
    if (full) line_start = text.size();
    text += entry;
  }
  const auto [entry, fresh] = table_names_.try_emplace(
      std::string(letter) + text, fmt::format("{}{}", letter, tables_.size() + 1));
  if (fresh) tables_.push_back(fmt::format("{} = [{}]", entry->second, text));
  return entry->second;
}

TermPrinter::Shown TermPrinter::infix(Term a, std::string_view sign, Term b, Binding binding) {
  const std::string left = tight(a);
  return {fmt::format("{} {} {}", left, sign, tight(b)), binding};
}

TermPrinter::Shown TermPrinter::chain(Term term, std::string_view sign, Binding least) {
  std::vector<std::string> sides;
  for (const Term arg : term->args) {
    sides.push_back(at_least(show(arg).sign == sign ? Binding::Loose : least, arg));
  }
  return {fmt::format("{} {} {}", sides[0], sign, sides[1]), Binding::Loose, sign};
}

TermPrinter::Shown TermPrinter::compose(Term term) {
  if (term->op == Op::Variable) return {words_.name(term)};
  if (term->op == Op::Constant) return {words_.constant(term->value)};
  if (std::optional<Shown> rule = named_rule(term)) return *std::move(rule);
  if (term->width == 1) return truth(term);
  return shapes_.is_constant(term) ? Shown{words_.constant(shapes_.value(term))} : quantity(term);
}

// No term for a field that the rule does not use.
std::vector<Term> TermPrinter::bound_fields(const TermMap<Term>& image) const {
  std::vector<Term> fields;
  for (const Term field : game_.fields) {
    fields.push_back(image.contains(field) ? image.at(field) : Term());
  }
  return fields;
}

const Vocabulary::Group* TermPrinter::group_of(std::span<const Term> fields) const {
  const auto agrees = [](Term given, Term own) { return !given || given == own; };
  for (const Vocabulary::Group& group : words_.groups()) {
    if (std::ranges::equal(fields, group.fields, agrees)) return &group;
  }
  return nullptr;
}

// Two rules may have one shape, as when each player wins in the same way. The one that is applied
// to the statement's own position is then the natural name.
std::optional<TermPrinter::Shown> TermPrinter::named_rule(Term term) {
  const Rule* chosen = nullptr;
  TermMap<Term> binding;
  for (const Rule& rule : rules_) {
    TermMap<Term> image;
    if (!matches(rule.term, term, image)) continue;
    const bool own = group_of(bound_fields(image)) != nullptr;
    // Every negation has the shape of a rule that only negates a field.
    if (!own && rule.term->op == Op::Not && rule.term->args[0]->is_free()) continue;
    if (own || chosen == nullptr) std::tie(chosen, binding) = std::pair(&rule, std::move(image));
    if (own) break;
  }
  if (chosen == nullptr) return std::nullopt;
  words_.use(chosen->sign);
  std::string arguments = position(bound_fields(binding));
  if (binding.contains(game_.move)) {
    arguments += ", " + show(binding.at(game_.move)).text;
  } else if (chosen->sign == Sign::Legal || chosen->sign == Sign::Next) {
    words_.use(Sign::Blank);
    arguments += ", _";
  }
  return Shown{fmt::format("{}({}){}", chosen->name, arguments, chosen->suffix)};
}

std::string TermPrinter::position(std::span<const Term> fields) {
  std::vector<std::string> parts;
  if (const Vocabulary::Group* group = group_of(fields)) {
    if (!group->name.empty()) return *groups_used_.insert(group->name).first;
    for (const Term field : group->fields) parts.push_back(words_.name(field));
    return fmt::format("({})", fmt::join(parts, ", "));
  }
  TermMap<Term> image;
  const auto follows = [&](Term field, Term rule) { return !field || matches(rule, field, image); };
  if (depth_ < deepest && std::ranges::equal(fields, game_.next, follows) &&
      image.contains(game_.move)) {
    words_.use(Sign::Next);
    ++depth_;
    const std::string before = position(bound_fields(image));
    --depth_;
    return fmt::format("next({}, {})", before, show(image.at(game_.move)).text);
  }
  for (const Term field : fields) {
    if (!field) words_.use(Sign::Blank);
    parts.push_back(field ? show(field).text : "_");
  }
  return fmt::format("({})", fmt::join(parts, ", "));
}

// A relation between constants is left as it stands, since `true` would tell a reader nothing.
TermPrinter::Shown TermPrinter::truth(Term term) {
  const std::vector<Term>& args = term->args;
  switch (term->op) {
    case Op::Not: return negation(args[0]);
    case Op::And: return chain(term, "and", Binding::Relation);
    case Op::Xor: return chain(term, "xor", Binding::Relation);
    case Op::Or: {
      if (args[0]->op != Op::Not || args[0]->args[0]->op == Op::Less) {
        return chain(term, "or", Binding::Relation);
      }
      const std::string premise = at_least(Binding::Relation, args[0]->args[0]);
      return {premise + " ⇒ " + at_least(Binding::Relation, args[1]), Binding::Loose};
    }
    case Op::Equal: return equation(args[0], args[1]);
    case Op::Less: {
      const std::string left = operand(args[0]);
      return {left + " < " + operand(args[1]), Binding::Relation};
    }
    case Op::Ite: return choice(term);
    case Op::Win:
    case Op::Connected: return atom(term);
    default: break;
  }
  require(!term->is_free(), "a statement is not closed");
  if (shapes_.is_constant(term)) return {words_.constant(shapes_.value(term))};
  if (term->op != Op::Extract) return {"(" + arithmetic(term).text + ") = 1", Binding::Relation};
  if (words_.is_set(args[0]->width)) {
    return {words_.member(args[0]->width, term->index) + " ∈ " + tight(args[0]), Binding::Relation};
  }
  words_.use(Sign::Digits);
  return {fmt::format("bit({}, {})", as_number(args[0]).text, term->index)};
}

TermPrinter::Shown TermPrinter::negation(Term a) {
  if (a->op == Op::Less) {
    const std::string left = operand(a->args[0]);
    return {operand(a->args[1]) + " ≤ " + left, Binding::Relation};
  }
  if (a->op != Op::Equal || a->args[0]->width == 1) return {"not " + tight(a), Binding::Relation};
  // not ((1 << n) & S = 0)
  const Term both = a->args[0];
  if (!words_.is_set(both->width) || !shapes_.equals(a->args[1], 0) || both->op != Op::And ||
      !is_singleton(both->args[0])) {
    return infix(both, "≠", a->args[1], Binding::Relation);
  }
  std::string member = amount(both->args[0]->args[1]);
  if (words_.is_cells(both->width)) {
    words_.use(Sign::Cell);
    member = "cell(" + member + ")";
  }
  return {member + " ∈ " + tight(both->args[1]), Binding::Relation};
}

TermPrinter::Shown TermPrinter::equation(Term a, Term b) {
  if (a->width == 1) return infix(a, "⇔", b);
  if (!words_.is_set(a->width) || !shapes_.equals(b, 0)) return infix(a, "=", b, Binding::Relation);
  if (a->op == Op::And && a->args[1]->op == Op::Not) {
    return infix(a->args[0], "⊆", a->args[1]->args[0], Binding::Relation);
  }
  const Term set = a->op == Op::Not ? a->args[0] : a;
  const bool bare = show(set).sign == "∩" || show(set).sign == "∪";
  return {
      (bare ? show(set).text : tight(set)) + " = " + (set == a ? "∅" : words_.everything(a->width)),
      Binding::Relation};
}

TermPrinter::Shown TermPrinter::atom(Term term) {
  if (term->op == Op::Win) {
    words_.use(Sign::Win);
    return {fmt::format("Win({}, {})", ruleset_.player_name(both_players[term->index]),
                        position(term->args))};
  }
  const auto graph = std::ranges::find(game_.graphs, term->graph) - game_.graphs.begin();
  require(graph < std::ssize(game_.graphs), "the statement is about a graph that the game lacks");
  words_.use(Sign::Joins);
  // On a board of one cell, a set is a truth value.
  const std::string cells =
      term->args[0]->width > 1 ? tight(term->args[0])
                               : "{the cell if " + at_least(Binding::Relation, term->args[0]) + "}";
  return {cells + " " + ruleset_.connection_text(static_cast<std::size_t>(graph)),
          Binding::Relation};
}

}  // namespace winproof

#include "trusted/check/statement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "trusted/check/example.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using Texts = std::vector<std::string>;

// Binds the variables of `pattern` so that it becomes `term`, if that can be done.
bool matches(Term pattern, Term term, TermMap<Term>& image) {
  std::vector<std::pair<Term, Term>> pairs{{pattern, term}};
  while (!pairs.empty()) {
    const auto [p, t] = pairs.back();
    pairs.pop_back();
    const auto [entry, fresh] = image.emplace(p, t);
    if (entry->second != t || p->width != t->width) return false;
    if (!fresh || p->op == Op::Variable) continue;
    if (p->op != t->op || p->index != t->index || p->value != t->value || p->graph != t->graph) {
      return false;
    }
    for (std::size_t i = 0; i < p->args.size(); ++i) pairs.emplace_back(p->args[i], t->args[i]);
  }
  return true;
}

bool is_zero_constant(Term term) {
  return term->op == Op::Constant && term->value == Bits(term->width);
}

bool is_singleton(Term term) {
  return term->op == Op::ShiftLeft && term->args[0]->op == Op::Constant &&
         term->args[0]->value == Bits::of(term->width, 1);
}

class StatementPrinter {
 public:
  StatementPrinter(const Ruleset& ruleset, const Formula& formula)
      : ruleset_(ruleset), cells_(ruleset.cell_names()), formula_(formula) {
    name_variables();
    for (const Term part : subterms(formula.body)) {
      for (const Term arg : part->args) ++uses_[arg];
    }
    // Short rules read best written out. Long ones go by the name that the rules give them.
    const GameRules& r = ruleset.game().rules();
    std::vector<std::pair<std::string, Term>> all{
        {"valid", r.valid},       {"over", r.over},          {"legal", r.legal},
        {"first-wins", r.won[0]}, {"second-wins", r.won[1]}, {"first-to-move", r.first_to_move},
        {"rank", r.rank},         {"some-move", r.some_move}};
    for (std::size_t i = 0; i < r.next.size(); ++i) {
      all.emplace_back(fmt::format("next-field-{}", i + 1), r.next[i]);
    }
    for (const auto& rule : all) {
      if (rule.second && subterms(rule.second).size() > 10) rules_.push_back(rule);
    }
  }

  std::string print(std::span<const Bits> example) {
    Texts declared;
    Texts values;
    for (std::size_t i = 0; i < formula_.variables.size(); ++i) {
      const Term variable = formula_.variables[i];
      const std::string& name = texts_.at(variable).text;
      declared.push_back(name + (variable->width == 1 ? " ∈ {true, false}"
                                 : is_set(variable)   ? " ⊆ cells"
                                                      : fmt::format(" < 2^{}", variable->width)));
      if (!example.empty()) values.push_back(name + " = " + value_text(ruleset_, example[i]));
    }
    std::string text =
        declared.empty() ? "" : fmt::format("For all {}:\n", fmt::join(declared, ", "));
    if (const Term hypotheses = hypotheses_of(formula_)) {
      const std::string premise = show(hypotheses).text;
      text += fmt::format("  if   {}\n  then {}", premise, show(formula_.body->args[1]).text);
    } else {
      text += "  " + show(formula_.body).text;
    }
    for (std::size_t i = 0; i < named_.size(); ++i) {
      text += fmt::format("\n  where ${} = {}", i + 1, compose(named_[i]).text);
    }
    for (const std::string& note : notes_) text += "\n" + note;
    if (!values.empty())
      text += fmt::format("\nThe hypotheses hold at {}.", fmt::join(values, ", "));
    return text;
  }

 private:
  // `tight` text needs no parentheses anywhere, and a `relation` none inside "and" or "or".
  enum class Binding : std::uint8_t { Loose, Relation, Tight };
  struct Shown {
    std::string text;
    Binding binding = Binding::Tight;
  };

  // A variable must not look like another, or like a word, cell or player that we print.
  void name_variables() {
    std::set<std::string> taken{"if",  "then", "else",  "and",   "or",  "not", "xor",   "for",
                                "all", "true", "false", "cells", "mod", "div", "where", "win"};
    for (const std::string& cell : cells_) taken.insert(cell);
    for (const Player player : both_players) taken.insert(lower_case(ruleset_.player_name(player)));
    const std::set<std::string> reserved = taken;
    for (const Term variable : formula_.variables) {
      std::string name = printable(variable->name);
      std::ranges::replace(name, '-', '_');
      if (reserved.contains(lower_case(name)) || taken.contains(name)) {
        name += fmt::format("#{}", texts_.size() + 1);
      }
      taken.insert(name);
      texts_[variable] = {name};
    }
  }

  bool is_set(Term term) const { return term->width > 1 && term->width == cells_.size(); }

  // A part that is deep, or long and repeated, gets a name, so the text stays as small as the term.
  Shown show(Term term) {
    if (const auto found = texts_.find(term); found != texts_.end()) return found->second;
    Shown shown;
    if (++depth_ < 60) shown = compose(term);
    --depth_;
    if (shown.text.empty() || shown.text.size() > (uses_[term] > 1 ? 100U : 2000U)) {
      named_.push_back(term);
      shown = {fmt::format("${}", named_.size())};
    }
    return texts_[term] = shown;
  }

  std::string at_least(Binding binding, Term term) {
    const Shown shown = show(term);
    return shown.binding >= binding ? shown.text : "(" + shown.text + ")";
  }
  std::string tight(Term term) { return at_least(Binding::Tight, term); }

  Shown infix(Term a, std::string_view sign, Term b, Binding binding = Binding::Loose) {
    const std::string left = tight(a);
    return {fmt::format("{} {} {}", left, sign, tight(b)), binding};
  }

  Shown compose(Term term) {
    for (const auto& [name, rule] : rules_) {
      TermMap<Term> image;
      if (!matches(rule, term, image)) continue;
      const GameRules& r = ruleset_.game().rules();
      Texts args;
      for (const Term field : r.fields) {
        args.push_back(image.contains(field) ? show(image.at(field)).text : "_");
      }
      if (image.contains(r.move)) args.push_back(show(image.at(r.move)).text);
      return {fmt::format("{}({})", name, fmt::join(args, ", "))};
    }
    const bool logical = term->width == 1 && term->op >= Op::Not && term->op <= Op::Xor;
    if (logical) return connective(term);
    return is_set(term) ? set_operation(term) : other_operation(term);
  }

  Shown connective(Term term) {
    const Term a = term->args[0];
    if (term->op == Op::Not) return negation(a);
    const Term b = term->args[1];
    const bool implication = term->op == Op::Or && a->op == Op::Not;
    const char* sign = implication           ? "⇒"
                       : term->op == Op::And ? "and"
                       : term->op == Op::Or  ? "or"
                                             : "xor";
    const auto side = [&](Term part) {
      const bool chained = term->op == Op::And && part->op == Op::And;
      return at_least(chained ? Binding::Loose : Binding::Relation, part);
    };
    const std::string left = side(implication ? a->args[0] : a);
    return {fmt::format("{} {} {}", left, sign, side(b)), Binding::Loose};
  }

  Shown negation(Term a) {
    if (a->op == Op::Less) return infix(a->args[1], "≤", a->args[0], Binding::Relation);
    if (a->op == Op::Equal && is_zero_constant(a->args[1]) && is_set(a->args[0]) &&
        a->args[0]->op == Op::And && is_singleton(a->args[0]->args[0])) {
      return infix(a->args[0]->args[0]->args[1], "∈", a->args[0]->args[1], Binding::Relation);
    }
    return {"not " + tight(a), Binding::Relation};
  }

  Shown set_operation(Term term) {
    const std::vector<Term>& args = term->args;
    if (term->op == Op::Not) return {"cells \\ " + tight(args[0]), Binding::Loose};
    if (term->op == Op::And) return infix(args[0], "∩", args[1]);
    if (term->op == Op::Or) return infix(args[0], "∪", args[1]);
    if (is_singleton(term)) return {"{cell " + tight(args[1]) + "}"};
    return term->op == Op::Concat ? rearranged(term) : other_operation(term);
  }

  // A set whose bits are all taken from one other set.
  Shown rearranged(Term term) {
    Texts sources;
    Term from;
    for (std::vector<Term> parts{term}; !parts.empty();) {
      const Term part = parts.back();
      parts.pop_back();
      if (part->op == Op::Concat) {
        parts.insert(parts.end(), part->args.begin(), part->args.end());
        continue;
      }
      if (part->op != Op::Extract || part->width != 1) return other_operation(term);
      if (!is_set(part->args[0]) || (from && from != part->args[0])) return other_operation(term);
      from = part->args[0];
      sources.push_back(cells_[part->index] + "→" + cells_[sources.size()]);
    }
    if (std::ranges::count(maps_, sources) == 0) maps_.push_back(sources);
    const auto number = 1 + (std::ranges::find(maps_, sources) - maps_.begin());
    notes_.insert(fmt::format("σ{} maps {}.", number, fmt::join(sources, " ")));
    return {fmt::format("σ{}({})", number, show(from).text)};
  }

  Shown equation(Term a, Term b) {
    if (a->width == 1) return infix(a, "⇔", b);
    if (!is_set(a) || !is_zero_constant(b)) return infix(a, "=", b, Binding::Relation);
    if (a->op == Op::And && a->args[1]->op == Op::Not) {
      return infix(a->args[0], "⊆", a->args[1]->args[0], Binding::Relation);
    }
    const Term set = a->op == Op::Not ? a->args[0] : a;
    const std::string text = set->op == Op::And || set->op == Op::Or ? show(set).text : tight(set);
    return {text + (set == a ? " = ∅" : " = cells"), Binding::Relation};
  }

  Shown atom(Term term) {
    Texts args;
    for (const Term arg : term->args) args.push_back(show(arg).text);
    if (term->op == Op::Connected) {
      const std::vector<const Graph*>& graphs = ruleset_.game().rules().graphs;
      const auto graph = std::ranges::find(graphs, term->graph) - graphs.begin();
      require(graph < std::ssize(graphs), "the statement is about a graph that the game lacks");
      const std::string verb = ruleset_.connection_text(static_cast<std::size_t>(graph));
      return {tight(term->args[0]) + " " + verb, Binding::Relation};
    }
    notes_.insert(std::string(trim(
        "Win(X, p) says that X has a winning strategy from position p. " + ruleset_.legend())));
    const std::string player = ruleset_.player_name(both_players[term->index]);
    return {fmt::format("Win({}, ({}))", player, fmt::join(args, ", "))};
  }

  Shown other_operation(Term term) {
    const std::vector<Term>& args = term->args;
    const auto wrapping = [&](std::string_view sign) -> Shown {
      return {fmt::format("({}) mod 2^{}", infix(args[0], sign, args[1]).text, term->width),
              Binding::Loose};
    };
    switch (term->op) {
      case Op::Variable:
      case Op::Witness: throw Rejected("a statement is not closed");
      case Op::Constant: return {value_text(ruleset_, term->value)};
      case Op::Not:
        return {fmt::format("2^{} - 1 - {}", term->width, tight(args[0])), Binding::Loose};
      case Op::And: return infix(args[0], "&", args[1]);
      case Op::Or: return infix(args[0], "|", args[1]);
      case Op::Xor: return infix(args[0], "⊕", args[1]);
      case Op::Add: return wrapping("+");
      case Op::Subtract: return wrapping("-");
      case Op::Multiply: return wrapping("×");
      case Op::ShiftLeft: return wrapping("<<");
      case Op::ShiftRight: return infix(args[0], ">>", args[1]);
      case Op::Divide: return infix(args[0], "div", args[1]);
      case Op::Remainder: return infix(args[0], "mod", args[1]);
      case Op::Equal: return equation(args[0], args[1]);
      case Op::Less:
        if (is_set(args[0]))
          notes_.insert("Sets are ordered as binary numbers, the first cell lowest.");
        return infix(args[0], "<", args[1], Binding::Relation);
      case Op::Ite: {
        const std::string test = at_least(Binding::Relation, args[0]);
        const std::string yes = at_least(Binding::Relation, args[1]);
        const std::string no = at_least(Binding::Relation, args[2]);
        return {fmt::format("if {} then {} else {}", test, yes, no), Binding::Loose};
      }
      case Op::Concat:
        if (is_zero_constant(args[0]) && args[1]->width > 1) return {tight(args[1])};
        return infix(args[0], fmt::format("× 2^{} +", args[1]->width), args[1]);
      case Op::Extract:
        if (term->width == 1 && is_set(args[0])) {
          return {cells_[term->index] + " ∈ " + tight(args[0]), Binding::Relation};
        }
        return {fmt::format("{}[bits {}..{}]", tight(args[0]), term->index,
                            term->index + term->width - 1)};
      case Op::Win:
      case Op::Connected: break;
    }
    return atom(term);
  }

  const Ruleset& ruleset_;
  Texts cells_;
  const Formula& formula_;
  std::vector<std::pair<std::string, Term>> rules_;
  TermMap<std::size_t> uses_;
  TermMap<Shown> texts_;
  std::vector<Term> named_;
  std::vector<Texts> maps_;
  std::set<std::string> notes_;
  int depth_ = 0;
};

}  // namespace

std::string value_text(const Ruleset& ruleset, const Bits& value) {
  const Texts cells = ruleset.cell_names();
  if (value.width() == 1 || value.width() != cells.size()) return number_text(value);
  std::array<Texts, 2> sides;
  for (std::size_t i = 0; i < cells.size(); ++i) sides[value[i] ? 1 : 0].push_back(cells[i]);
  if (sides[1].empty()) return "∅";
  if (sides[0].empty()) return "cells";
  if (sides[0].size() < sides[1].size() / 2) {
    return fmt::format("(cells \\ {{{}}})", fmt::join(sides[0], ", "));
  }
  return fmt::format("{{{}}}", fmt::join(sides[1], ", "));
}

std::string statement_text(const Ruleset& ruleset, const Formula& formula,
                           std::span<const Bits> example) {
  // The formula may come from an equal game in another store, whose names must not show.
  Terms& terms = ruleset.game().terms();
  Formula own;
  for (const Term variable : formula.variables)
    own.variables.push_back(terms.substitute(variable, {}, {}));
  own.body = terms.substitute(formula.body, {}, {});
  return StatementPrinter(ruleset, own).print(example);
}

}  // namespace winproof

#include "trusted/check/statement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trusted/check/term_printer.hpp"
#include "trusted/kernel/claims/example.hpp"
#include "trusted/kernel/core/calculus.hpp"

namespace winproof {
namespace {

// A long conjunction gets a line for each part, and a long choice one for each branch.
std::string block_text(TermPrinter& printer, Term term, const std::string& indent) {
  constexpr std::size_t line_bytes = 90;
  constexpr std::size_t deepest_indent = 30;
  using Binding = TermPrinter::Binding;
  const TermPrinter::Shown whole = printer.show(term);
  if (whole.text.size() <= line_bytes || indent.size() > deepest_indent) return whole.text;
  if (term->op == Op::Ite && whole.text.starts_with("if ")) {
    const auto branch = [&](std::size_t i) {
      const std::string text = block_text(printer, term->args[i], indent + "      ");
      return printer.show(term->args[i]).binding == Binding::Loose ? "(" + text + ")" : text;
    };
    return fmt::format("if {}\n{}then {}\n{}else {}",
                       printer.at_least(Binding::Relation, term->args[0]), indent, branch(1),
                       indent, branch(2));
  }
  std::vector<std::string> parts;
  for (std::vector<Term> open{term}; !open.empty();) {
    const Term part = open.back();
    open.pop_back();
    if (part->op == Op::And && printer.show(part).sign == "and") {
      open.insert(open.end(), {part->args[1], part->args[0]});
    } else {
      parts.push_back(printer.at_least(part == term ? Binding::Loose : Binding::Relation, part));
    }
  }
  return fmt::format("{}", fmt::join(parts, "\n" + indent + "and "));
}

std::string example_text(const Vocabulary& words, const Formula& formula,
                         std::span<const Bits> example) {
  if (!example.empty()) {
    std::vector<std::string> values;
    for (std::size_t i = 0; i < example.size(); ++i) {
      values.push_back(words.name(formula.variables[i]) + " = " + words.constant(example[i]));
    }
    return fmt::format("The hypotheses hold at {}.", fmt::join(values, ", "));
  }
  return "No example was given that meets the hypotheses, so it may be that nothing does.";
}

}  // namespace

std::string value_text(const Ruleset& ruleset, const Bits& value) {
  const Formula nothing{{}, ruleset.game().terms().boolean(true)};
  return Vocabulary(ruleset, nothing).constant(value);
}

std::string statement_text(const Ruleset& ruleset, const Formula& formula,
                           std::span<const Bits> example) {
  // The formula may come from an equal game in another store, whose names must not show.
  ruleset.game().terms().restart_work();
  Substitution in_own_store(ruleset.game().terms(), {}, {});
  Formula own{{}, in_own_store(formula.body)};
  for (const Term variable : formula.variables) own.variables.push_back(in_own_store(variable));

  Vocabulary words(ruleset, own);
  const Game& game = ruleset.game();
  const bool about_rules = game.rules().rank && !own.variables.empty() &&
                           own.variables.back() == game.rules().move && own == well_formed(game);
  TermPrinter printer(ruleset, words, own.body, about_rules);
  std::vector<std::string> lines;
  std::vector<std::string> declared;
  for (const Term variable : own.variables) declared.push_back(words.declaration(variable));
  if (!declared.empty()) lines.push_back(fmt::format("For all {}:", fmt::join(declared, ", ")));
  const Term hypotheses = hypotheses_of(own);
  if (hypotheses) {
    lines.push_back("  if   " + block_text(printer, hypotheses, "       "));
    lines.push_back("  then " + block_text(printer, own.body->args[1], "       "));
  } else {
    lines.push_back("  " + block_text(printer, own.body, "  "));
  }
  for (const std::string& definition : printer.definitions())
    lines.push_back("  where " + definition);
  if (about_rules)
    lines.emplace_back("So every play from a valid position ends, with at most one winner.");
  for (std::string& sentence : words.glossary()) lines.push_back(std::move(sentence));
  const bool is_arithmetic = std::ranges::none_of(
      subterms(own.body), [](Term part) { return part->is_free() || part->is_atom(); });
  if (std::string legend = ruleset.legend(); !legend.empty() && !is_arithmetic)
    lines.push_back(std::move(legend));
  if (hypotheses) lines.push_back(example_text(words, own, example));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace winproof

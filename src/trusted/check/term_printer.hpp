// Prints terms as mathematics. docs/specification.md gives the notation.
#pragma once

#include "trusted/check/term_shapes.hpp"
#include "trusted/check/vocabulary.hpp"

namespace winproof {

class TermPrinter {
 public:
  // Tight text needs no parentheses anywhere, and a Relation none inside "and" or "or".
  enum class Binding : std::uint8_t { Loose, Relation, Tight };
  struct Shown {
    std::string text;
    Binding binding = Binding::Tight;
    std::string_view sign = {};  // if it is a chain of one associative operator
  };

  // It can print any subterm of `root`, which must be in the store of the ruleset's game. With
  // `about_rules`, even the shortest rules go by their names.
  TermPrinter(const Ruleset& ruleset, Vocabulary& words, Term root, bool about_rules);

  // A term of one bit is shown as a truth value, and any other as a number or a set.
  Shown show(Term term);
  std::string at_least(Binding binding, Term term);
  // "NAME = ..." for each name that show() has made up.
  std::vector<std::string> definitions();

 private:
  struct Rule {
    std::string name;
    Sign sign;
    Term term;
    std::string suffix = {};  // selects a field of the result
  };

  Shown compose(Term term);
  std::string tight(Term term) { return at_least(Binding::Tight, term); }
  Shown infix(Term a, std::string_view sign, Term b, Binding binding = Binding::Loose);
  Shown chain(Term term, std::string_view sign, Binding least);
  std::string table_name(std::string_view letter, const std::vector<std::string>& entries);

  // term_printer.cpp: the game's own words, and truth values.
  std::optional<Shown> named_rule(Term term);
  std::vector<Term> bound_fields(const TermMap<Term>& image) const;
  const Vocabulary::Group* group_of(std::span<const Term> fields) const;
  std::string position(std::span<const Term> fields);
  Shown truth(Term term);
  Shown negation(Term a);
  Shown equation(Term a, Term b);
  Shown atom(Term term);

  // number_printer.cpp: numbers and sets.
  Shown quantity(Term term);
  Shown as_number(Term term);
  std::string operand(Term term);
  std::string amount(Term term);
  bool is_singleton(Term term);
  std::optional<Shown> set_operation(Term term);
  Shown arithmetic(Term term);
  Shown sum(Term term);
  Shown division(Term term);
  Shown concatenation(Term term);
  std::optional<std::string> members(Term term, const TermShapes::Pieces& pieces);
  Shown choice(Term term);

  const Ruleset& ruleset_;
  const GameRules& game_;
  Vocabulary& words_;
  TermShapes shapes_;
  std::vector<Rule> rules_;
  TermMap<Shown> texts_;
  std::vector<Term> named_;
  std::vector<std::string> tables_;                 // their definitions
  std::map<std::string, std::string> table_names_;  // by their letter and entries
  std::set<std::string> groups_used_;
  int depth_ = 0;
};

}  // namespace winproof

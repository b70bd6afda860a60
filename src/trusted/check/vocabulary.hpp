// The names and constants in a printed statement, and the sentences that explain its words.
//
// Every value wider than one bit is a whole number. A set is the same thing in other dress: the
// number whose binary digit i is 1 just if i is a member. So which widths are printed as sets
// changes how a statement looks, and never what it says.
#pragma once

#include <set>

#include "trusted/games/ruleset.hpp"
#include "trusted/kernel/core/theorem.hpp"

namespace winproof {

// What a statement may use that needs a sentence. They are explained in this order.
enum class Sign : std::uint8_t {
  Win,
  Valid,
  Over,
  Legal,
  Next,
  FirstWins,
  SecondWins,
  FirstToMove,
  Rank,
  SomeMove,
  Blank,
  Joins,
  Cell,
  Size,
  Image,
  Table,
  Bracket,
  SetAsNumber,
  Division,
  Shift,
  Bitwise,
  Digits,
};

class Vocabulary {
 public:
  // The formula must be in the store of the ruleset's game.
  Vocabulary(const Ruleset& ruleset, const Formula& formula);

  // Variables that make up one position, such as p.B, p.R and p.b.
  struct Group {
    std::string name;
    std::vector<Term> fields;
  };
  const std::vector<Group>& groups() const { return groups_; }
  const std::string& name(Term variable) const { return names_.at(variable); }
  // Such as "B ⊆ cells" or "m < 2^5".
  std::string declaration(Term variable) const;

  bool is_set(std::size_t width) const { return set_widths_.contains(width); }
  bool is_cells(std::size_t width) const { return width > 1 && width == cells_.size(); }
  std::string member(std::size_t width, std::size_t index) const;
  std::string everything(std::size_t width) const;
  // A truth value, a set or a number. It needs no parentheses.
  std::string constant(const Bits& value) const;
  static std::string number(const Bits& value);
  // Null unless moves are cells, and `value` is as wide as a move and is one.
  std::optional<std::string> move_as_cell(const Bits& value) const;

  void use(Sign sign) { used_.insert(sign); }
  std::vector<std::string> glossary() const;

 private:
  void name_variables(const Formula& formula);
  void find_groups(const Formula& formula);
  std::string explanation(Sign sign) const;

  const Ruleset& ruleset_;
  std::vector<std::string> cells_;
  std::set<std::size_t> set_widths_;
  std::set<std::string> taken_;
  TermMap<std::string> names_;
  std::vector<Group> groups_;
  std::set<Sign> used_;
};

// A variable's or a field's name, in which nothing looks like an operator.
std::string plain_variable_name(const std::string& name);

}  // namespace winproof

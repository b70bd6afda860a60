#include "trusted/check/vocabulary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trusted/check/term_shapes.hpp"
#include "trusted/kernel/impartial/impartial.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

bool is_coordinate(std::string_view name) {
  const std::size_t digits = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return digits > 0 && digits < name.size() && parse_number(name.substr(digits)).has_value();
}

// A cell that a file named could pass for a number or a word, so it is quoted.
std::vector<std::string> quoted_cells(const Ruleset& ruleset) {
  std::vector<std::string> cells = ruleset.cell_names();
  const bool distinct = std::set(cells.begin(), cells.end()).size() == cells.size();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!distinct || cells[i].find('"') != std::string::npos) {
      cells[i] = fmt::format("cell({})", i);
    } else if (!is_coordinate(cells[i])) {
      cells[i] = '"' + cells[i] + '"';
    }
  }
  return cells;
}

// As in "0..5, 7".
std::string runs_text(const Bits& set) {
  std::vector<std::string> runs;
  for (std::size_t first = 0; first < set.width(); ++first) {
    if (!set[first]) continue;
    std::size_t last = first;
    while (last + 1 < set.width() && set[last + 1]) ++last;
    if (last < first + 2) last = first;
    runs.push_back(last == first ? std::to_string(first) : fmt::format("{}..{}", first, last));
    first = last;
  }
  return fmt::format("{}", fmt::join(runs, ", "));
}

}  // namespace

std::string plain_variable_name(const std::string& name) {
  std::string plain = ascii_escaped(name);
  std::ranges::replace(plain, '-', '_');
  return plain;
}

Vocabulary::Vocabulary(const Ruleset& ruleset, const Formula& formula)
    : ruleset_(ruleset), cells_(quoted_cells(ruleset)) {
  if (cells_.size() > 1) set_widths_.insert(cells_.size());
  // Without named cells, a width is one of sets if the statement treats it so. Heaps never are.
  if (cells_.empty() && dynamic_cast<const ImpartialGame*>(&ruleset.game()) == nullptr) {
    for (const Term part : subterms(formula.body)) {
      if (part->op == Op::And || part->op == Op::Or || part->op == Op::Not) {
        set_widths_.insert(part->width);
      }
      if (part->op == Op::Extract && part->width == 1) set_widths_.insert(part->args[0]->width);
    }
    set_widths_.erase(1);
  }
  name_variables(formula);
  find_groups(formula);
}

// A variable must not look like another, or like a word, cell or player that we print.
void Vocabulary::name_variables(const Formula& formula) {
  std::set<std::string> words{"if",   "then",  "else", "and",    "or",    "not",   "xor",
                              "for",  "all",   "true", "false",  "cells", "cell",  "mod",
                              "div",  "where", "win",  "valid",  "over",  "legal", "next",
                              "rank", "bit",   "bits", "bitand", "bitor", "joins"};
  words.insert(cells_.begin(), cells_.end());
  for (const Player player : both_players) words.insert(lower_case(ruleset_.player_name(player)));
  taken_ = words;
  for (const Term variable : formula.variables) {
    std::string name = plain_variable_name(variable->name);
    if (words.contains(lower_case(name)) || taken_.contains(name)) {
      name += fmt::format("#{}", names_.size() + 1);
    }
    taken_.insert(name);
    names_[variable] = name;
  }
}

void Vocabulary::find_groups(const Formula& formula) {
  const std::vector<Term>& fields = ruleset_.game().rules().fields;
  const std::span variables(formula.variables);
  for (std::size_t first = 0; first + fields.size() <= variables.size(); ++first) {
    const std::string& lead = name(variables[first]);
    const std::string stem = lead.substr(0, lead.find('.'));
    const auto members = variables.subspan(first, fields.size());
    const auto named = [&](const std::string& prefix) {
      return std::ranges::equal(members, fields, [&](Term variable, Term field) {
        return variable->width == field->width &&
               name(variable) == prefix + plain_variable_name(field->name);
      });
    };
    if (named(stem + ".") && !taken_.contains(lower_case(stem)) && taken_.insert(stem).second) {
      groups_.push_back({stem, {members.begin(), members.end()}});
    } else if (named("")) {
      groups_.push_back({"", {members.begin(), members.end()}});
    }
  }
}

std::string Vocabulary::declaration(Term variable) const {
  if (variable->width == 1) return name(variable) + " ∈ {true, false}";
  if (is_set(variable->width)) return name(variable) + " ⊆ " + everything(variable->width);
  return fmt::format("{} < 2^{}", name(variable), variable->width);
}

std::string Vocabulary::member(std::size_t width, std::size_t index) const {
  return is_cells(width) ? cells_[index] : std::to_string(index);
}

std::string Vocabulary::everything(std::size_t width) const {
  return is_cells(width) ? "cells" : fmt::format("{{0..{}}}", width - 1);
}

std::string Vocabulary::number(const Bits& value) {
  const std::optional<Word> small = small_value(value);
  return small ? std::to_string(*small) : "0x" + number_text(value).substr(2);
}

std::string Vocabulary::constant(const Bits& value) const {
  if (value.width() == 1) return value[0] ? "true" : "false";
  if (!is_set(value.width())) return number(value);
  if (small_value(value) == 0U) return "∅";
  if (!is_cells(value.width())) return "{" + runs_text(value) + "}";
  std::array<std::vector<std::string>, 2> sides;
  for (std::size_t i = 0; i < cells_.size(); ++i) sides[value[i] ? 1 : 0].push_back(cells_[i]);
  if (sides[0].empty()) return "cells";
  if (sides[0].size() < sides[1].size() / 2) {
    return fmt::format("(cells \\ {{{}}})", fmt::join(sides[0], ", "));
  }
  return fmt::format("{{{}}}", fmt::join(sides[1], ", "));
}

std::optional<std::string> Vocabulary::move_as_cell(const Bits& value) const {
  const GameRules& rules = ruleset_.game().rules();
  const bool is_cell = rules.move_count == cells_.size() && value.width() == rules.move->width &&
                       value.low_word() < cells_.size();
  return is_cell ? std::optional(cells_[value.low_word()]) : std::nullopt;
}

std::string Vocabulary::explanation(Sign sign) const {
  switch (sign) {
    case Sign::Win: return "Win(X, p) says that X has a winning strategy from position p.";
    case Sign::Valid: return "valid(p) says that the rules count p as a position of the game.";
    case Sign::Over: return "over(p) says that the game has ended at p.";
    case Sign::Legal:
      return "legal(p, m) says that the rules allow move m at p, if it is not over.";
    case Sign::Next:
      return "next(p, m) is the position after move m, and next(p, m).F its field F.";
    case Sign::FirstWins: return "first-wins(p) says that the first player has won, if p is over.";
    case Sign::SecondWins:
      return "second-wins(p) says that the second player has won, if p is over.";
    case Sign::FirstToMove: return "first-to-move(p) says that it is the first player's turn.";
    case Sign::Rank: return "rank(p) is the number that the rules give p, for moves to lower.";
    case Sign::SomeMove:
      return "some-move(p) is the move that the rules put forward as legal at p.";
    case Sign::Blank: return "_ stands for a value that plays no part.";
    case Sign::Joins:
      return "A set joins two sides if it holds a chain of neighbours between them.";
    case Sign::Cell:
      return fmt::format(
          "cell(n) is the cell numbered n, from {} = cell(0) to {} = cell({}); as a number it is "
          "n. "
          "Past those, {{cell(n)}} is empty.",
          cells_.front(), cells_.back(), cells_.size() - 1);
    case Sign::Size: return "|S| is the number of members of S.";
    case Sign::Image: return "σ(S) is the set of all that the table σ sends the members of S to.";
    case Sign::Table: return "τ(n) is what the table τ gives for n, by the first entry that fits.";
    case Sign::Bracket: return "[P] is 1 if P holds, and otherwise 0.";
    case Sign::SetAsNumber:
      return cells_.empty() ? "A set is also a number: the sum of 2^n over its members n."
                            : "A set is also a number: the sum of 2^n over its members cell(n).";
    case Sign::Division: return "a div b rounds down, and a mod b is the remainder, from 0 up.";
    case Sign::Shift: return "a << n is a × 2^n, and a >> n is a / 2^n, rounded down.";
    case Sign::Bitwise: return "⊕ (exclusive or), bitand and bitor act on each binary digit.";
    case Sign::Digits:
      return "bit(a, i) says that binary digit i of a is 1, counting from 0 at the lowest, and "
             "bits(a, i, j) is the number that digits i to j make.";
  }
  return "";
}

std::vector<std::string> Vocabulary::glossary() const {
  std::set<Sign> signs = used_;
  if (signs.contains(Sign::SetAsNumber) && !cells_.empty()) signs.insert(Sign::Cell);
  std::vector<std::string> sentences;
  sentences.reserve(signs.size());
  for (const Sign sign : signs) sentences.push_back(explanation(sign));
  return sentences;
}

}  // namespace winproof

// The half of TermPrinter that prints numbers and sets. No text depends on an unstated width.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trusted/check/term_printer.hpp"

namespace winproof {

TermPrinter::Shown TermPrinter::quantity(Term term) {
  if (term->op == Op::Ite) return choice(term);
  if (words_.is_set(term->width)) {
    if (std::optional<Shown> set = set_operation(term)) return *std::move(set);
    if (term->op != Op::Concat) words_.use(Sign::SetAsNumber);
  }
  if (term->op == Op::Concat) return concatenation(term);
  return shapes_.unpadded(term) != term ? as_number(shapes_.unpadded(term)) : arithmetic(term);
}

TermPrinter::Shown TermPrinter::as_number(Term term) {
  if (words_.is_set(term->width)) words_.use(Sign::SetAsNumber);
  if (term->width > 1) return show(term);
  if (shapes_.is_constant(term)) return {Vocabulary::number(shapes_.value(term))};
  words_.use(Sign::Bracket);
  return {"[" + show(term).text + "]"};
}

std::string TermPrinter::operand(Term term) {
  const Shown shown = as_number(term);
  return shown.binding == Binding::Tight ? shown.text : "(" + shown.text + ")";
}

// A constant that counts places is a number, whatever its width.
std::string TermPrinter::amount(Term term) {
  return shapes_.is_constant(term) ? Vocabulary::number(shapes_.value(term)) : operand(term);
}

bool TermPrinter::is_singleton(Term term) {
  return term->op == Op::ShiftLeft && shapes_.equals(term->args[0], 1);
}

std::optional<TermPrinter::Shown> TermPrinter::set_operation(Term term) {
  const std::vector<Term>& args = term->args;
  if (term->op == Op::Not) {
    return Shown{words_.everything(term->width) + " \\ " + tight(args[0]), Binding::Loose};
  }
  if (term->op == Op::And && args[1]->op == Op::Not && !shapes_.is_constant(args[1])) {
    return infix(args[0], "\\", args[1]->args[0]);
  }
  if (term->op == Op::And) return chain(term, "∩", Binding::Tight);
  if (term->op == Op::Or) return chain(term, "∪", Binding::Tight);
  if (!is_singleton(term) || !words_.is_cells(term->width)) return std::nullopt;
  words_.use(Sign::Cell);
  return Shown{"{cell(" + amount(args[1]) + ")}"};
}

TermPrinter::Shown TermPrinter::arithmetic(Term term) {
  const std::vector<Term>& args = term->args;
  if (term->op == Op::Add && shapes_.is_exact(term)) return sum(term);
  if (term->op == Op::Divide || term->op == Op::Remainder) return division(term);
  if (term->op == Op::And || term->op == Op::Or || term->op == Op::Xor) {
    words_.use(Sign::Bitwise);
    return chain(term,
                 term->op == Op::And  ? "bitand"
                 : term->op == Op::Or ? "bitor"
                                      : "⊕",
                 Binding::Tight);
  }
  const std::string left = operand(args[0]);
  if (term->op == Op::Not)
    return {fmt::format("(2^{} - 1) - {}", term->width, left), Binding::Loose};
  if (term->op == Op::Extract) {
    words_.use(Sign::Digits);
    return {fmt::format("bits({}, {}, {})", left, term->index, term->index + term->width - 1)};
  }
  const bool shifts = term->op == Op::ShiftLeft || term->op == Op::ShiftRight;
  if (shifts) words_.use(Sign::Shift);
  static const std::map<Op, const char*> signs{{Op::Add, "+"},
                                               {Op::Subtract, "-"},
                                               {Op::Multiply, "×"},
                                               {Op::ShiftLeft, "<<"},
                                               {Op::ShiftRight, ">>"}};
  const std::string text = fmt::format("{} {} {}", left, signs.at(term->op),
                                       shifts ? amount(args[1]) : operand(args[1]));
  if (term->op == Op::ShiftRight || shapes_.is_exact(term)) return {text, Binding::Loose};
  words_.use(Sign::Division);
  return {fmt::format("({}) mod 2^{}", text, term->width), Binding::Loose};
}

// A sum of distinct bits of one set is the size of a part of it.
TermPrinter::Shown TermPrinter::sum(Term term) {
  const std::vector<Term> addends = shapes_.addends(term);
  const Term set = addends[0]->op == Op::Extract ? addends[0]->args[0] : Term();
  Bits counted(set ? set->width : 0);
  const auto counts = [&](Term part) {
    if (part->op != Op::Extract || part->width != 1 || part->args[0] != set) return false;
    const bool fresh = !counted[part->index];
    counted.set(part->index);
    return fresh;
  };
  if (set && words_.is_set(set->width) && std::ranges::all_of(addends, counts)) {
    words_.use(Sign::Size);
    if (addends.size() == set->width) return {"|" + show(set).text + "|"};
    return {"|" + tight(set) + " ∩ " + words_.constant(counted) + "|"};
  }
  std::vector<std::string> parts;
  parts.reserve(addends.size());
  for (const Term part : addends) parts.push_back(operand(part));
  return {fmt::format("{}", fmt::join(parts, " + ")), Binding::Loose};
}

// a div 0 = 2^width - 1 and a mod 0 = a, as in SMT-LIB. No reader would assume so.
TermPrinter::Shown TermPrinter::division(Term term) {
  words_.use(Sign::Division);
  const std::string a = operand(term->args[0]);
  const std::string b = amount(term->args[1]);
  const bool divides = term->op == Op::Divide;
  const std::string plain = fmt::format("{} {} {}", a, divides ? "div" : "mod", b);
  if (shapes_.is_constant(term->args[1]) && !shapes_.equals(term->args[1], 0)) {
    return {plain, Binding::Loose};
  }
  const std::string by_zero = divides ? fmt::format("(2^{} - 1)", term->width) : a;
  return {fmt::format("if {} = 0 then {} else ({})", b, by_zero, plain), Binding::Loose};
}

// The set that the pieces make, if they are all bits of one other set, or all truth values.
std::optional<std::string> TermPrinter::members(Term term, const TermShapes::Pieces& pieces) {
  const auto& others = pieces.others;
  const Term first = others[0].second;
  const auto of_one_set = [&](const auto& piece) {
    return piece.second->op == Op::Extract && piece.second->args[0] == first->args[0];
  };
  std::vector<std::string> entries;
  if (std::ranges::all_of(others, of_one_set) && words_.is_set(first->args[0]->width)) {
    std::set<std::pair<std::size_t, std::size_t>> arrows;
    for (const auto& [offset, piece] : others) {
      for (std::size_t i = 0; i < piece->width; ++i) arrows.emplace(piece->index + i, offset + i);
    }
    for (const auto& [from, to] : arrows) {
      entries.push_back(words_.member(first->args[0]->width, from) + "→" +
                        words_.member(term->width, to));
    }
    words_.use(Sign::Image);
    const std::string name = table_name("σ", entries);
    return name + "(" + show(first->args[0]).text + ")";
  }
  if (!std::ranges::all_of(others, [](const auto& piece) { return piece.second->width == 1; })) {
    return std::nullopt;
  }
  for (const auto& [offset, piece] : others) {
    entries.push_back(words_.member(term->width, offset) + " if " +
                      at_least(Binding::Relation, piece));
  }
  return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

TermPrinter::Shown TermPrinter::concatenation(Term term) {
  const TermShapes::Pieces pieces = shapes_.pieces(term);
  const bool no_constant = small_value(pieces.constant) == 0U;
  if (words_.is_set(term->width)) {
    if (const std::optional<std::string> set = members(term, pieces)) {
      if (no_constant) return {*set};
      return {*set + " ∪ " + words_.constant(pieces.constant), Binding::Loose, "∪"};
    }
    words_.use(Sign::SetAsNumber);
  }
  if (shapes_.unpadded(term) != term) return as_number(shapes_.unpadded(term));
  std::vector<std::string> parts;
  for (const auto& [offset, piece] : pieces.others) {
    parts.push_back(offset == 0 ? operand(piece)
                                : fmt::format("({} × 2^{})", operand(piece), offset));
  }
  std::ranges::reverse(parts);
  if (!no_constant) parts.push_back(Vocabulary::number(pieces.constant));
  return {fmt::format("{}", fmt::join(parts, " + ")),
          parts.size() > 1 ? Binding::Loose : Binding::Tight};
}

TermPrinter::Shown TermPrinter::choice(Term term) {
  const std::vector<Term>& args = term->args;
  if (shapes_.is_constant(args[0])) return show(args[shapes_.value(args[0])[0] ? 1 : 2]);
  const std::optional<TermShapes::Table> table =
      term->width > 1 ? shapes_.table(term) : std::nullopt;
  if (!table) {
    const std::string test = at_least(Binding::Relation, args[0]);
    const std::string yes = at_least(Binding::Relation, args[1]);
    return {fmt::format("if {} then {} else {}", test, yes, at_least(Binding::Relation, args[2])),
            Binding::Loose};
  }
  const auto entry = [&](const Bits& value, bool is_result) {
    if (is_result && words_.is_set(value.width())) return words_.constant(value);
    const std::optional<std::string> cell = words_.move_as_cell(value);
    if (cell) words_.use(Sign::Cell);
    return cell.value_or(Vocabulary::number(value));
  };
  std::vector<std::string> entries;
  for (const auto& [key, value] : table->entries) {
    entries.push_back(entry(key, false) + "→" + entry(value, true));
  }
  entries.push_back("else " + entry(table->otherwise, true));
  words_.use(Sign::Table);
  const std::string name = table_name("τ", entries);
  return {name + "(" + as_number(table->key).text + ")"};
}

}  // namespace winproof

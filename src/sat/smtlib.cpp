#include "sat/smtlib.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "trusted/language/scope.hpp"

namespace winproof {
namespace {

std::string smt_sort(std::size_t width) {
  return width == 1 ? "Bool" : fmt::format("(_ BitVec {})", width);
}

std::string smt_constant(const Bits& value) {
  if (value.width() == 1) return value[0] ? "true" : "false";
  std::string digits = "#b";
  for (std::size_t i = value.width(); i-- > 0;) digits += value[i] ? '1' : '0';
  return digits;
}

class SmtWriter {
 public:
  explicit SmtWriter(SmtText& out) : out_(out) {}

  void add(Term term) {
    const std::size_t number = out_.symbols.size();
    std::string symbol = fmt::format("t{}", number);
    if (term->op == Op::Constant) {
      symbol = smt_constant(term->value);
    } else if (term->is_free() || term->is_atom()) {
      symbol = fmt::format("|{}#{}|", label(term), number);
      out_.commands += fmt::format("(declare-const {} {})\n", symbol, smt_sort(term->width));
    } else {
      out_.commands +=
          fmt::format("(define-fun {} () {} {})\n", symbol, smt_sort(term->width), body(term));
    }
    out_.symbols.emplace(term, symbol);
  }

 private:
  static std::string label(Term term) {
    if (term->op == Op::Variable) return is_plain_name(term->name) ? term->name : "variable";
    return term->op == Op::Witness ? "witness" : term->op == Op::Win ? "Win" : "Connected";
  }

  const std::string& symbol(Term term) const { return out_.symbols.at(term); }

  // As a bit-vector of the given width, even if it is a Bool.
  std::string vector(Term term, std::size_t width = 0) const {
    std::string text =
        term->width == 1 ? fmt::format("(ite {} #b1 #b0)", symbol(term)) : symbol(term);
    if (width <= term->width) return text;
    return fmt::format("((_ zero_extend {}) {})", width - term->width, text);
  }

  std::string body(Term term) const {
    const std::vector<Term>& args = term->args;
    const bool boolean = term->width == 1;
    const auto plain = [&](const char* name) {
      std::string text = fmt::format("({}", name);
      for (const Term arg : args) text += " " + symbol(arg);
      return text + ")";
    };
    const auto binary = [&](const char* name) {
      return fmt::format("({} {} {})", name, vector(args[0]), vector(args[1]));
    };
    const auto sorted = [&](const std::string& text) {
      return boolean ? fmt::format("(= {} #b1)", text) : text;
    };
    const auto shift = [&](const char* name) {
      const std::size_t width = std::max(args[0]->width, args[1]->width);
      return sorted(fmt::format("((_ extract {} 0) ({} {} {}))", term->width - 1, name,
                                vector(args[0], width), vector(args[1], width)));
    };
    switch (term->op) {
      case Op::Not: return plain(boolean ? "not" : "bvnot");
      case Op::And: return plain(boolean ? "and" : "bvand");
      case Op::Or: return plain(boolean ? "or" : "bvor");
      case Op::Xor: return plain(boolean ? "xor" : "bvxor");
      case Op::Equal: return plain("=");
      case Op::Ite: return plain("ite");
      case Op::Add: return sorted(binary("bvadd"));
      case Op::Subtract: return sorted(binary("bvsub"));
      case Op::Multiply: return sorted(binary("bvmul"));
      case Op::Divide: return sorted(binary("bvudiv"));
      case Op::Remainder: return sorted(binary("bvurem"));
      case Op::ShiftLeft: return shift("bvshl");
      case Op::ShiftRight: return shift("bvlshr");
      case Op::Less: return binary("bvult");
      case Op::Concat: return binary("concat");
      default:
        return sorted(fmt::format("((_ extract {} {}) {})", term->index + term->width - 1,
                                  term->index, vector(args.at(0))));
    }
  }

  SmtText& out_;
};

}  // namespace

SmtText smt_text(const Query& query) {
  SmtText text{"(set-logic QF_BV)\n", {}};
  std::vector<Term> roots = query.facts;
  roots.insert(roots.end(), query.defined.begin(), query.defined.end());
  SmtWriter writer(text);
  for (const Term term : subterms(roots)) writer.add(term);
  for (const Term fact : query.facts) text.commands += "(assert " + text.symbols.at(fact) + ")\n";
  return text;
}

std::string smt_file(const Query& query) {
  return smt_text({query.facts, {}}).commands + "(check-sat)\n";
}

}  // namespace winproof

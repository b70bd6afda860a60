// The printer is trusted: what it prints of a random term, read back, must have the term's value.
#include <fmt/format.h>

#include "check/statement_reader.hpp"
#include "forger/oracle.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/check/statement.hpp"
#include "trusted/kernel/core/term_tools.hpp"

namespace winproof::testing {
namespace {

using Read = StatementReader;

// Draws terms, with more than their share of the shapes that the printer has a notation for.
class TermSource {
 public:
  TermSource(Random& random, const Game& game, bool with_rules)
      : random_(random), game_(game), terms_(game.terms()), with_rules_(with_rules) {
    for (std::size_t width = 1; width <= widest; ++width) {
      for (const char* letter : {"u", "v"}) {
        variables.push_back(terms_.variable(fmt::format("{}_{}", letter, width), width));
      }
    }
  }

  Term draw(std::size_t width, int depth) {
    std::vector<Term>& earlier = made_[width];
    if (!earlier.empty() && random_.one_in(10)) return random_.pick(earlier);
    if (depth <= 0 || random_.one_in(12)) {
      return random_.one_in(3) ? constant(width) : variables[2 * width - 1 - random_.below(2)];
    }
    const Term term = width == 1 && !random_.one_in(4) ? truth(depth - 1)
                      : random_.one_in(3)              ? shape(width, depth - 1)
                                                       : plain(width, depth - 1);
    return made_[width].emplace_back(term);
  }

  std::vector<Term> variables;

 private:
  static constexpr std::size_t widest = 6;

  std::size_t any_width() { return random_.one_in(3) ? 4 : 1 + random_.below(widest); }
  Term constant(std::size_t width) { return terms_.constant(random_.bits(width)); }
  Term singleton(std::size_t width, int depth) {
    return operation(Op::ShiftLeft, {terms_.number(width, 1), draw(any_width(), depth)});
  }

  Term plain(std::size_t width, int depth) {
    const auto op = static_cast<Op>(static_cast<unsigned>(Op::Not) + random_.below(16));
    const Term a = draw(width, depth);
    switch (op) {
      case Op::Not: return ~a;
      case Op::Equal:
      case Op::Less: return a & ~draw(width, depth);
      case Op::Ite: return operation(op, {draw(1, depth), a, draw(width, depth)});
      case Op::ShiftLeft:
      case Op::ShiftRight: return operation(op, {a, draw(any_width(), depth)});
      case Op::Concat: {
        const std::size_t low = random_.below(width);
        return low == 0 ? a : operation(op, {draw(width - low, depth), draw(low, depth)});
      }
      case Op::Extract: {
        const Term whole = draw(width + random_.below(widest - width + 1), depth);
        return extract(whole, random_.below(whole->width - width + 1), width);
      }
      default: return operation(op, {a, draw(width, depth)});
    }
  }

  // Permutations, counts, tables, singletons and padding.
  Term shape(std::size_t width, int depth) {
    const Term source = draw(any_width(), depth);
    const auto some_bit = [&] {
      return random_.one_in(12) ? draw(1, depth) : bit_of(source, random_.below(source->width));
    };
    Term term = constant(width);
    switch (random_.below(5)) {
      case 0: {
        std::vector<Term> bits(width);
        for (Term& bit : bits) bit = random_.one_in(6) ? constant(1) : some_bit();
        return join_bits(bits);
      }
      case 1:
        term = zero_extend(some_bit(), width);
        for (std::uint32_t more = 1 + random_.below(4); more > 0; --more) {
          term = operation(Op::Add, {term, zero_extend(some_bit(), width)});
        }
        return term;
      case 2:
        for (std::uint32_t more = 1 + random_.below(4); more > 0; --more) {
          const Term test = equal(source, constant(source->width));
          term = ite(test, constant(width), term);
        }
        return term;
      case 3: return singleton(width, depth);
      default: return zero_extend(draw(1 + random_.below(width), depth), width);
    }
  }

  Term truth(int depth) {
    const std::size_t width = any_width();
    const Term a = draw(width, depth);
    switch (random_.below(with_rules_ ? 9 : 7)) {
      case 0: return is_zero(a);
      case 1: return ~is_zero(singleton(width, depth) & a);
      case 2: return less(a, draw(width, depth));
      case 3: return ~draw(1, depth);
      case 4: return operation(Op::Or, {~draw(1, depth), draw(1, depth)});
      case 5:
      case 6: return equal(a, draw(width, depth));
      default: return rule(depth - 1);
    }
  }

  Term rule(int depth) {
    const GameRules& rules = game_.rules();
    std::vector<Term> position;
    for (const Term field : rules.fields) position.push_back(draw(field->width, depth));
    const Term move = draw(rules.move->width, depth);
    if (random_.one_in(3)) position = game_.next(position, move);
    const std::array conditions{rules.valid, rules.over, rules.won[0], rules.won[1]};
    switch (random_.below(4)) {
      case 0: return game_.win(random_.pick(both_players), position);
      case 1: return connected(random_.pick(rules.graphs), position[0]);
      case 2: return game_.at(rules.legal, position, move);
      default: return game_.at(random_.pick(conditions), position);
    }
  }

  Random& random_;
  const Game& game_;
  Terms& terms_;
  bool with_rules_;
  std::map<std::size_t, std::vector<Term>> made_;
};

// Any function will do for Win, so long as both sides use the same.
bool arbitrary_win(Word player, Word position) { return Random(2 * position + player).one_in(2); }

// What the words of a statement about hex:2 mean.
Read::Value hex_word(const GameRules& rules, const std::string& word,
                     const std::vector<Read::Value>& args) {
  if (word == "Black" || word == "White") return Read::quantity(word == "White" ? 1 : 0);
  const auto low = [](Read::Number number) { return static_cast<Word>(number); };
  if (word.starts_with("joins")) {
    const Graph& graph = *rules.graphs.at(word == "joins top to bottom" ? 0 : 1);
    return Read::truth(joins(graph, low(args.at(0).number), graph.source(), graph.target()));
  }
  if (word == "Win") {
    const std::vector<Read::Number>& at = args.at(1).fields;
    return Read::truth(
        arbitrary_win(low(args[0].number), low(at.at(0) | at.at(1) << 4 | at.at(2) << 8)));
  }
  std::map<std::string, std::vector<Term>> meanings{
      {"valid", {rules.valid}},       {"over", {rules.over}},          {"legal", {rules.legal}},
      {"first-wins", {rules.won[0]}}, {"second-wins", {rules.won[1]}}, {"next", rules.next}};
  for (std::size_t i = 0; i < 3; ++i) meanings["next." + rules.fields[i]->name] = {rules.next[i]};
  Interpreter rule({rules.fields[0], rules.fields[1], rules.fields[2], rules.move},
                   meanings.at(word));
  for (std::size_t i = 0; i < 3; ++i) rule.input(i) = low(args.at(0).fields.at(i));
  if (args.size() > 1) rule.input(3) = low(args[1].number);
  rule.run(arbitrary_win);
  if (word == "next")
    return {Read::Value::Kind::Position, 0, {rule.root(0), rule.root(1), rule.root(2)}};
  return meanings.at(word)[0]->width == 1 ? Read::truth(rule.root(0) != 0)
                                          : Read::quantity(rule.root(0));
}

TEST_CASE("a printed statement, read back, has the value of its term") {
  // With named cells, with sets of numbers, and with numbers alone.
  const std::array games{named_game("hex:2"), named_game("nim"),
                         load_ruleset({"game",
                                       "",
                                       "(position (n Bool)) (moves m 1) (start true)"
                                       "(first-to-move true) (legal true) (next n) (over true)"
                                       "(first-wins true) (second-wins false)",
                                       {},
                                       ""})};
  const char* wanted = std::getenv("PRINTER_CASES");  // NOLINT(concurrency-mt-unsafe)
  std::array<std::size_t, 2> truths{};
  std::string all_texts;
  for (std::uint64_t seed = 0; seed < parse_number(wanted != nullptr ? wanted : "3000"); ++seed) {
    Random random(seed);
    const Ruleset& ruleset = *games.at(seed % 3);
    TermSource source(random, ruleset.game(), seed % 3 == 0);
    const Formula formula{source.variables, source.draw(1, 1 + static_cast<int>(random.below(5)))};
    const std::string text = statement_text(ruleset, formula);
    if (seed < 3000) all_texts += text;
    CAPTURE(seed, text);
    Read reader(text, ruleset.cell_names(), [&](const std::string& word, const auto& args) {
      return hex_word(ruleset.game().rules(), word, args);
    });
    Interpreter term(formula.variables, {formula.body});
    for (int round = 0; round < 8; ++round) {
      std::map<std::string, Read::Value> values;
      for (std::size_t i = 0; i < formula.variables.size(); ++i) {
        const Term variable = formula.variables[i];
        const Word value = term.input(i) = random.bits(variable->width).low_word();
        values.emplace(variable->name,
                       variable->width == 1 ? Read::truth(value != 0) : Read::quantity(value));
      }
      term.run(arbitrary_win);
      REQUIRE(reader.holds(values) == (term.root(0) == 1));
      ++truths.at(term.root(0));
    }
  }
  CHECK(std::min(truths[0], truths[1]) > (truths[0] + truths[1]) / 4);
  for (const char* notation :
       {"σ1(", "τ1(", "$1 =", "∩ {", "⊆ (", "{cell(", " div ", "next(", "bits("}) {
    CHECK_THAT(all_texts, WINPROOF_CONTAINS(notation));
  }
}

}  // namespace
}  // namespace winproof::testing

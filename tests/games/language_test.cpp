// The language of rules files and scripts: its operators, loops, errors and limits.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/language/script.hpp"

namespace winproof::testing {
namespace {

// Carries out the definitions, and writes out the values of the last form: a bit-vector as
// VALUE:WIDTH, and a number or a text as itself. The 4-bit variables x and y are 13 and 6.
std::string expand(const std::string& text) {
  Terms terms;
  Scope scope(terms);
  const std::vector variables{terms.variable("x", 4), terms.variable("y", 4)};
  for (const Term variable : variables) scope.define(variable->name, {variable});
  const std::vector<Sexpr> forms = read_sexprs(text, "test.game");
  std::string shown;
  for (const Sexpr& form : forms) {
    if (scope.read_definition(form)) continue;
    for (const Value& value : scope.values(form)) {
      if (!shown.empty()) shown += " ";
      if (const auto* words = std::get_if<std::string>(&value)) {
        shown += *words;
      } else if (const auto* integer = std::get_if<Integer>(&value)) {
        shown += std::to_string(*integer);
      } else {
        const Bits bits = evaluate(as_term(terms, value), variables,
                                   std::vector{Bits::of(4, 13), Bits::of(4, 6)});
        shown += std::to_string(bits.low_word());
        if (std::holds_alternative<Term>(value)) shown += ":" + std::to_string(bits.width());
      }
    }
  }
  return shown;
}

using Table = std::vector<std::pair<std::string, std::string>>;

void check_values(const Table& table) {
  for (const auto& [text, wanted] : table) {
    CAPTURE(text);
    CHECK(expand(text) == wanted);
  }
}

template <typename Read>
void check_errors(Read read, const Table& table) {
  for (const auto& [text, cause] : table) {
    CAPTURE(text.substr(0, 200));
    CHECK_FAILS(read(text), cause);
  }
}

}  // namespace

TEST_CASE("bit-vector operators are SMT-LIB's") {
  check_values({{"#b0101 #xA3 #XfF (_ bv5 9)", "5:4 163:8 255:8 5:9"},
                {"(bvnot x) (bvneg x)", "2:4 3:4"},
                {"(bvand x y) (bvor x y) (bvxor x y 1)", "4:4 15:4 10:4"},
                {"(bvadd x y) (bvsub y x) (bvsub x y 1) (bvmul x y)", "3:4 9:4 6:4 14:4"},
                {"(bvudiv x y) (bvurem x y) (bvudiv x 0) (bvurem x 0)", "2:4 1:4 15:4 13:4"},
                {"(bvshl x 1) (bvlshr x 2) (bvshl x y) (bvlshr x 64)", "10:4 3:4 0:4 0:4"},
                {"(bvult y x) (bvugt y x) (bvule x x) (bvuge y x)", "1:1 0:1 1:1 0:1"},
                {"(concat x y) (bits x y)", "214:8 109:8"},
                {"((_ extract 3 1) x) ((_ zero_extend 2) x)", "6:3 13:6"},
                {"(ite (< x y) x y) (ite (< y x) 1 300)", "6:4 1"}});
}

TEST_CASE("connectives and comparisons take any number of arguments") {
  check_values(
      {{"(and) (or) (xor) (not true)", "1:1 0:1 0:1 0:1"},
       {"(and (< y x) (= x 13)) (or (< x y) (= y 7))", "1:1 0:1"},
       {"(xor true (< y x) true) (xor true true)", "1:1 0:1"},
       {"(=> (< y x) (< x y)) (=> (< y x) (< x y) false)", "0:1 1:1"},
       {"(= x 13 x) (= x x y) (= \"a\" \"a\") (= -1 1)", "1:1 0:1 1:1 0:1"},
       {"(distinct x y 1) (distinct x y 13)", "1:1 0:1"},
       {"(< -2 -1 0) (< 5 y x 13) (<= 6 y x 13) (> 300 x) (>= y 7)", "1:1 0:1 1:1 1:1 0:1"}});
}

TEST_CASE("arithmetic widens, and never wraps") {
  check_values({{"(+ x y) (+ x x x x x) (* x y) (* x x x 1000)", "19 65 78 2197000"},
                {"(+) (*) (- 3) (- 10 3 2) (abs -4)", "0 1 -3 5 4"},
                {"(div x 4) (mod x 4) (div x 100) (div -7 2) (mod -7 2)", "3 1 0 -4 1"},
                {"(min x y) (max x y) (max 3 -1 9) (min (+ x y) 100)", "6:4 13:4 9 19"},
                {"(= (+ x y) 3) (< (+ x 3) x)", "0:1 0:1"}});
  check_errors(expand, {{"(= x (+ x 3))", "does not fit"},
                        {"(bvadd x 16)", "does not fit"},
                        {"(bvadd 1 2)", "one argument must be a bit-vector"},
                        {"(- x y)", "expected an integer"},
                        {"(+ x -1)", "negative"},
                        {"(div x 0)", "positive integer"},
                        {"(+ 9223372036854775807 1)", "exceeds 64 bits"},
                        {"(* 4294967296 4294967296)", "exceeds 64 bits"},
                        {"9223372036854775808", "exceeds 63 bits"},
                        {"(_ bv8 3)", "does not fit"}});
}

TEST_CASE("sets, lists and texts") {
  check_values({{"(bit x 0) (bit x 1) (bit x y) (bit #b100 2)", "1:1 0:1 0:1 1:1"},
                {"(count x) (count #b1111)", "3 4"},
                {"(subset #b0101 x) (subset y x) (disjoint x #b0010)", "1:1 0:1 1:1"},
                {"(singleton 8 y) (singleton 4 y)", "64:8 0:4"},
                {"(nth 1 7 8 9) (nth y 0 1 2 3 4 5 60 7) (nth x 1 2 3)", "8 60 3"},
                {"(length) (length x (list 1 2))", "0 3"},
                {"(text \"n\" 12) (cell-name 0 0) (cell-name 26 9)", "n12 a1 aa10"}});
}

TEST_CASE("loops and definitions") {
  check_values(
      {{"(for ((i 0 3) (j i 2)) (+ (* 10 i) j))", "0 1 11"},
       {"(for ((v (list x y))) (when true v) (when false 0))", "13:4 6:4"},
       {"(for ((i 3 0)) i)", ""},
       {"(fold (sum 0) ((i 1 5)) (+ sum i))", "10"},
       {"(let ((x y) (y x)) (list x y))", "6:4 13:4"},
       {"(and false (bit x 9)) (or true (bit x 9)) (ite true 1 (bit x 9))", "0:1 1:1 1"},
       {"(define pair (list 1 2)) (+ pair pair)", "6"},
       {"(define-sort Byte () (_ BitVec 8)) (define-fun up ((b Byte)) Byte (bvadd b 1)) (up 255)",
        "0:8"},
       {"(define-fun fib ((n Int)) Int (ite (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))) (fib 90)",
        "2880067194370816120"},
       // A body sees the names around its definition, not those around its call.
       {"(define-fun f ((n Int)) Bool (= x n)) (let ((x y)) (f 13))", "1:1"},
       {"\xef\xbb\xbf; comment\r\n(AND TRUE\r\n(BVULT y x))\r", "1:1"}});
}

TEST_CASE("a mistake is reported with its line and cause") {
  check_errors(expand, {{"\n(and\n  (not x))", "test.game:3: expected a Boolean, not a bit-vector"},
                        {"\n\n(bvadn x y)", "test.game:3: 'bvadn' is not defined"},
                        {"(bvnott x)", "did you mean 'bvnot'?"},
                        {"\n(and", "test.game:2: this '(' is never closed"},
                        {"x)", "closes nothing"},
                        {"\"open\n\"", "never closed"},
                        {"()", "expected an operator"},
                        {"(not)", "expected 1 value, but found 0"},
                        {"(= x)", "expected 2 values"},
                        {"(bvand x #b1)", "expected a bit-vector of width 4"},
                        {"(bit x 4)", "out of range"},
                        {"(nth -1 1)", "out of range"},
                        {"((_ extract 1 2) x)", "out of range"},
                        {"((_ rotate_left 1) x)", "only extract and zero_extend"},
                        {"(_ five 3)", "expected (_ bvVALUE WIDTH)"},
                        {"(_ bv0 0)", "at least 1"},
                        {"#b012", "not a binary or hexadecimal"},
                        {"#b", "not a binary or hexadecimal"},
                        {"#o1", "not a binary or hexadecimal"},
                        {"(not \"text\")", "not a text"},
                        {"(when (< x y) 1)", "must be a constant"},
                        {"(ite (< x y) 1 (list 1 2))", "expected 1 value"},
                        {"(for ((i 0 x)) i)", "expected an integer"},
                        {"(x 1)", "is not a function"},
                        {"Bool", "not a value"},
                        {"(define-sort S () x)", "is not a sort"},
                        {"(define-sort S () (_ Array 3))", "expected (_ BitVec WIDTH)"},
                        {"(define-sort S () (x BitVec 3))", "expected (_ BitVec WIDTH)"},
                        {"(define z 1 2)", "expected (define NAME EXPRESSION)"},
                        {"(define x 1)", "already defined"},
                        {"(define AND 1)", "already defined"},
                        {"(define \xd1\x85 1)", "'х' cannot be a name, which must be plain ASCII"},
                        {"(define-fun f ((a Bool)) Bool x) (f true)", "expected a Boolean"},
                        {"(define-fun f ((a Bool)) Bool a) (f)", "expected 1 value"}});
}

TEST_CASE("expansion past a limit is refused") {
  std::string doubling = "(define a0 \"ab\")";
  for (int i = 0; i < 20; ++i) {
    const std::string last = " a" + std::to_string(i);
    doubling += "(define a" + std::to_string(i + 1) + " (text" + last + last + "))";
  }
  check_errors(expand,
               {{std::string(401, '('), "nested parentheses"},
                {"(define-fun f ((n Int)) Int (f (+ n 1))) (f 0)", "nested calls"},
                {"(for ((i 0 9999)) (length \"" + std::string(65536, 'a') + "\"))", "steps in"},
                {"(_ bv0 65537)", "bits in a bit-vector"},
                {"(distinct (for ((i 0 1001)) i))", "arguments of distinct"},
                {doubling, "bytes in a computed text"}});
}

TEST_CASE("a rules file must be whole") {
  const std::string head = "(position (n (_ BitVec 2)))\n(moves m 2)\n";
  const std::string rest =
      "(first-to-move true) (legal true) (next n) (first-wins true) (second-wins false)";
  CHECK(rules_from_text(head + "(start 2) (over true)" + rest).start == Bits::of(2, 2));
  check_errors(rules_from_text,
               {{"", "the rules lack (position"},
                {"(version 2)", "only version 1"},
                {"(over true)", "(position ...) must come first"},
                {"(position (n Int))", "cannot be an Int"},
                {"(position (n Bool) (n Bool))", "already defined"},
                {"(position (n Bool)) (moves m 0)", "at least one move"},
                {"(position (n Bool)) (moves m 65537)", "moves to enumerate"},
                {"(position (n Bool)) (some-move 0)", "must come before"},
                {head + "(start 2)" + rest, "the rules lack (over"},
                {head + "(over true) (over true)", "test.game:3: (over ...) is given twice"},
                {head + "(over m)", "only legal and next can use the move"},
                {head + "(start n)", "test.game:3: a term has no value"},
                {head + "(next n n)", "expected 1 value"},
                {head + "(finish true)", "expected a rule or a definition"}});
}

TEST_CASE("a malformed script is refused") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const auto read = [&](const std::string& text) { read_script({"my.proof", text, true}, *hex); };
  check_errors(read, {{"", "no lemma of its own"},
                      {"(import finiteness)", "no lemma of its own"},
                      {"(theorem t () true) (import finiteness)", "import before its last lemma"},
                      {"(import finitenes)", "did you mean 'finiteness'"},
                      {"(import ../secret)", "not the name of a script"},
                      {"(version 2)", "only version 1"},
                      {"(assume false)", "expected (lemma ...)"},
                      {"(lemma t () true)\n(lemma t () true)", "my.proof:2: there is already"},
                      {"(lemma 1 () true)", "cannot be a name"},
                      {"(lemma t ((n Int)) true)", "cannot be an Int"},
                      {"(lemma t () (win 2 start))", "out of range"},
                      {"(lemma t () (valid B R b))", "'B' is not defined"}});
}

}  // namespace winproof::testing

// Each limit of the readers refuses by its name. docs/specification.md lists them.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/scratch.hpp"
#include "support/texts.hpp"
#include "trusted/games/heaps/closed_form_text.hpp"
#include "trusted/games/heaps/expression.hpp"
#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/language/script.hpp"
#include "trusted/text/text.hpp"

namespace winproof::testing {
namespace {

void read(const std::string& family, const std::string& text) {
  load_ruleset({family, "", text, {}, "file"});
}

void read_gdl(const std::string& text) {
  read("gdl", "(role a) (role b) terminal (goal a 0) (goal b 0) (legal a x) (legal b x) " + text);
}

void define(const std::string& definitions) {
  read_script({"my.proof", definitions, true}, *named_game("hex:1"));
}

}  // namespace

TEST_CASE("the names of games") {
  CHECK_FAILS(named_game("bridgit:9223372036854775809"), "columns or rows");
  CHECK_FAILS(named_game("chomp:51x50"), "cells in Chomp or Cram");
  CHECK_FAILS(named_game("octal:0." + repeated("0", 4096) + "1"), "digits in an octal code");
  CHECK_FAILS(named_game("subtract:1" + numbered(",1", 1 << 15, "0")),
              "entries in a subtraction set");
  CHECK_FAILS(load_game({"nim", {{"heap-count", "901"}}}), "heaps in a position");
  CHECK_FAILS(parse_heaps("1" + repeated(",1", 900)), "heaps in a position");
  CHECK_FAILS(load_game({"subtract:1" + numbered(",1", 200, "0"), {{"heap-count", "900"}}}),
              "heaps times kinds of move");
  CHECK_FAILS(as_heap_game(*named_game("nim"))->model().move_number({1}, {0, 1}), "limit reached");
}

TEST_CASE("expressions") {
  CHECK_FAILS(parse_expression(repeated("1", 301), 1), "digits in a number");
  CHECK_FAILS(parse_expression("1" + repeated(" ", 1 << 17), 1), "bytes in an expression");
  CHECK_FAILS(parse_expression("1" + repeated("+1", 201), 1), "nesting of an expression");
  CHECK_FAILS(parse_expression(repeated("(", 201) + "1" + repeated(")", 201), 1),
              "nesting of an expression");
  Terms terms;
  CHECK_FAILS(expression_terms(parse_expression("h1 ** 65", 1), terms,
                               std::vector{terms.variable("h1", 64)}),
              "bits in a value");
}

TEST_CASE("game records") {
  CHECK_FAILS(read("sgf", "(;SZ[2]AE" + repeated("[a1]", 16385) + ")"), "moves and set-up values");
  CHECK_FAILS(read("sgf", "(;SZ[2]AE" + repeated("[a1]", 16384) + ";B[a1])"),
              "moves and set-up values");
}

TEST_CASE("imports") {
  const Scratch folder;
  for (int i = 0; i <= 200; ++i) folder.file("s" + std::to_string(i) + ".proof", "\n");
  const ScriptText all{folder.path("all.proof"), numbered("(import s", 201, ")")};
  CHECK_FAILS(read_script(all, *named_game("hex:1")), "scripts in one proof");
}

TEST_CASE("long files") {
  CHECK_FAILS(read_file("/dev/zero"), "bytes in a text file");
  CHECK_FAILS(read_sexprs(repeated("a ", (1 << 22) + 1), "file"), "words and lists in a file");
  CHECK_FAILS(read("pg", "#times\n" + repeated("a\n", (1 << 18) + 1)), "lines in a section");
  CHECK_FAILS(read("graph", repeated("a", (1 << 24) + 1) + " b\n"), "bytes in a row");
  CHECK_FAILS(read("graph", numbered("a ", 1 << 15, "\n")), "moves from one vertex");
}

TEST_CASE("long expansions") {
  const std::string text = "(length \"" + repeated("a", 65536) + "\")";
  CHECK_FAILS(define("(define-fun f ((n Int)) Int (ite (> n 9999) " + text +
                     " (+ (f (* 2 n)) (f (+ (* 2 n) 1))))) (define x (f 1))"),
              "steps in expanding");
  CHECK_FAILS(define("(define x (_ bv0 999999999999999))"), "bits in a bit-vector");
}

TEST_CASE("large GDL programs") {
  const std::string wide = "(q" + repeated(" a", 5000) + ")";
  CHECK_FAILS(read_gdl("(<= " + wide + repeated(" (or p r)", 10) + ")"), "`or` is multiplied out");
  CHECK_FAILS(read_gdl("(<= p " + wide + repeated(" (or p r)", 10) + ")"),
              "`or` is multiplied out");
  CHECK_FAILS(read_gdl(numbered("(init ", 1 << 16, ")")), "facts that a GDL state might hold");
  CHECK_FAILS(read_gdl(numbered("(legal a ", 1 << 16, ")")), "distinct moves in a GDL game");
}

TEST_CASE("large groundings") {
  const std::string numbers = numbered("(n ", 170, ")");
  const std::string cube = " (n ?a) (n ?b) (n ?c)";
  CHECK_FAILS(read_gdl(numbers + "(<= (next (p ?a ?b ?c))" + cube + ")"),
              "reached: ground GDL terms");
  CHECK_FAILS(
      read_gdl(numbers + "(<= (next (p ?a ?b ?c " + repeated("x", 4000) + "))" + cube + ")"),
      "characters in all ground GDL terms");
}

TEST_CASE("the edges of a Shannon game") {
  CHECK_FAILS(read("shannon", "from|to\n" + numbered("s|v", 4097, "\n")),
              "edges of a Shannon game");
  // The header turns out to be one more edge.
  CHECK_FAILS(load_ruleset({"shannon", "", "u v\n" + numbered("u v", 4096, "\n"), {}, ""}),
              "edges of a Shannon game");
}

}  // namespace winproof::testing

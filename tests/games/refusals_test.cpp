// Each reader of games refuses what it cannot read faithfully, and says why.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/texts.hpp"
#include "trusted/games/heaps/expression.hpp"
#include "trusted/language/script.hpp"

namespace winproof::testing {
namespace {

using Refusals = std::vector<std::pair<std::string, std::string>>;

void check_refusals(const std::string& family, const std::string& start, const Refusals& table) {
  for (const auto& [text, cause] : table) {
    CAPTURE(text.substr(0, 200));
    CHECK_FAILS(load_ruleset({family, "", start + text, {}, "file"}), cause);
  }
}

}  // namespace

TEST_CASE("positions that a game does not have") {
  for (const char* name : {"hex:3", "mnk:3,3,3"}) {
    CHECK_FAILS(load_game({name, {{"first", "d1"}}}), "--first 'd1'");
    CHECK_FAILS(load_game({name, {{"first", "a1"}, {"second", "a1"}}}), "--second 'a1'");
    CHECK_FAILS(load_game({name, {{"second", "a1 a1"}}}), "--second 'a1'");
  }
  CHECK_FAILS(load_game({"hex:3", {{"heaps", "1"}}}), "does not apply");
  CHECK_FAILS(load_game({"hex:3", {{"to-move", "third"}}}), "takes first or second");
  CHECK_FAILS(named_game("hex:3x0"), "at least one column and one row");
  CHECK_FAILS(named_game("hex:3x64"), "columns or rows");
  CHECK_FAILS(named_game("mnk:33,1,1"), "limit reached");
  CHECK_FAILS(named_game("shannon:"), "needs a file");
  CHECK_FAILS(load_game({"wythoff", {{"heaps", "1,2,3"}}}), "exactly two heaps");
}

TEST_CASE("names of games that mean nothing") {
  const Refusals table{{"mnk:3,0,3", "three positive numbers"},
                       {"hex:3xq", "needs a size"},
                       {"hex:qx3", "needs a size"},
                       {"chomp:0x3", "at least 1x1"},
                       {"cram:3x0", "at least 1x1"},
                       {"nim:3", "nothing after a colon"},
                       {"octal:77", "needs a point"},
                       {"octal:0.7+", "must be 0 to 7"},
                       {"subtract:1,,2", "lacks a number"},
                       {"subtract:x-2", "a whole number of tokens"},
                       {"subtract:1-x", "a whole number of tokens"},
                       {"subtract:0-2", "a whole number of tokens"},
                       {"subtract:3-2", "is empty"}};
  for (const auto& [name, cause] : table) CHECK_FAILS(named_game(name), cause);
}

TEST_CASE("positions that an impartial game does not have") {
  CHECK_FAILS(load_game({"cram:2", {{"blocked", "c1"}}}), "has no cell");
  CHECK_FAILS(load_game({"nim", {{"heap-count", "0"}}}), "a positive number");
  CHECK_FAILS(load_game({"nim", {{"heap-count", "2"}, {"heaps", "1"}}}), "disagrees");
  CHECK_FAILS(load_game({"nim", {{"heaps", "99999999999"}, {"moves", "1"}}}), "too many moves");
  check_refusals("graph", "", {{"# no move\n", "is empty"}});
  CHECK_FAILS(load_ruleset({"graph", "", "a b", {}, "file"})->position({{"start", "c"}}),
              "has no vertex");
}

TEST_CASE("expressions that Python would read otherwise, or not at all") {
  const Refusals table{{"h1 / 2", "write //"},
                       {"h1 = 2", "write =="},
                       {"h1 in (2)", "needs a comma"},
                       {"h1 in (1, 2) * 2", "a list is no number"},
                       {"h1 in (1, 2) == 1", "cannot be chained"},
                       {"h1 + 2x", "not a whole number"},
                       {"[][h1]", "needs items and an index"},
                       {"[1, 2] h1]", "needs items and an index"},
                       {"abs(h1, 2)", "takes one argument"},
                       {"min(h1)", "two or more arguments"}};
  for (const auto& [text, cause] : table) CHECK_FAILS(parse_expression(text, 1), cause);
}

TEST_CASE("scripts that ask for what a board does not have") {
  const auto read = [](const char* game, const std::string& text) {
    read_script({"my.proof", text, true}, *named_game(game));
  };
  CHECK_FAILS(read("hex:2x3", "(define c (mirror 0))"), "unequal sides");
  CHECK_FAILS(read("hex:2", "(define c (cell \"c1\"))"), "name of a cell");
  CHECK_FAILS(read("hex:2", "(define (c) 1)"), "expected a name");
  CHECK_FAILS(read("hex:2", "(lemma t x true)"), "expected a list");
  CHECK_FAILS(read("nim", "(lemma t (claiming-game first))"), "not a connection game");
}

TEST_CASE("rules files with bad settings or names") {
  const std::string rules =
      "(parameter k 1) (position (n (_ BitVec 64))) (moves m 1) (start 0) (valid (< n 5))"
      "(first-to-move true) (over false) (legal true) (next n) (first-wins true) (second-wins "
      "false)";
  check_refusals("game", rules,
                 {{"(named-start a 1) (named-start A 2)", "already a start"},
                  {"(players a \"b c\")", "must be one word"},
                  {"(picture (value n))", "at most 63 bits"}});
  for (const char* setting : {"k", "k=9223372036854775808", "k=1,k=2"}) {
    CHECK_FAILS(load_ruleset({"game", "", rules, {{"set", setting}}, ""}), "--set takes");
  }
  const auto nameless = load_ruleset({"game", "", rules + "(move-name \"\")", {}, ""});
  CHECK_FAILS(nameless->move_name(Bits(64), 0), "must be one word");
  CHECK_FAILS(nameless->position({{"fields", "5"}}), "not valid");
}

TEST_CASE("GDL outside the language") {
  const std::string ends = "terminal (goal a 0)";
  check_refusals("gdl", "(role a) (role b)",
                 {{"(true p)", "cannot be defined"},
                  {"(does a p)", "cannot be defined"},
                  {"(distinct a b)", "cannot be defined"},
                  {"(<= (role c) p)", "must be a fact"},
                  {"(<= p (q (?x a)))", "takes no arguments"},
                  {"(<= p ?x)", "not a variable"},
                  {"(sees a p)", "hidden information"},
                  {"(<= p (<= q r))", "not '<='"},
                  {"(=> p q)", "not '=>'"},
                  {"(not p)", "not 'not'"},
                  {"(or p q)", "not 'or'"},
                  {"(and p q)", "not 'and'"},
                  {"(<= p (not p))", "unstratified"},
                  {"(<= (init p) (true q))", "must not depend"},
                  {"(<= terminal (does a p))", "must not depend"},
                  {"p :- q", "infix"},
                  {ends, "missing goal: no rule"},
                  {ends + "(goal b high)", "not a whole number"},
                  {ends + "(goal b 65536)", "not a whole number"},
                  {ends + "(goal b 0)", "no rule gives a role a legal move"},
                  {"(<= p (q" + numbered(" ?v", 1001, "") + "))", "variables in a GDL rule"},
                  {"(<= p" + numbered(" q", 1001, "") + ")", "literals in a GDL rule"},
                  {"(init " + std::string(4097, 'p') + ")", "characters in a ground GDL term"}});
}

TEST_CASE("records and benchmarks of another dialect") {
  check_refusals("sgf", "",
                 {{"B[a1]", "this is not SGF"},
                  {"(;GM[11]);B[a1]", "goes on after"},
                  {"(;GM[11]))", "goes on after"},
                  {"(;GM[11];B)", "has no value"},
                  {"(;SZ[])", "SZ must be"},
                  {"(;SZ[1:2:3])", "SZ must be"},
                  {"(;SZ[big])", "SZ must be"},
                  {"(;SZ[3]PL[green])", "expected the colour"},
                  {"(;SZ[3];B[a1][a2])", "one value"},
                  {"(;SZ[3];W[a1];B[a1])", "occupied"}});
  check_refusals("pg", "#times\n1\n#blackturns\n1\n#positions\na b\n",
                 {{"#neighbours\na\n#edges\na b\n", "mixes"},
                  {"#edges\na b\n#source\na\n#target\nt\n", "must name one vertex"},
                  {"#edges\na b\n#source\ns u\n#target\nt\n", "must name one vertex"},
                  {"#edges\ns a b\n#source\ns\n#target\nt\n", "must have two vertices"},
                  {"#version\n2.0\n", "only #version 1.0"},
                  {"#blackgoal\na\n", "this dialect"},
                  {numbered("p", 4096, " "), "positions or times"}});
  check_refusals("shannon", "", {{numbered("s ", 4097, "\n"), "edges of a Shannon game"}});
}

TEST_CASE("files that give no game") {
  check_refusals("graph", "", {{"from to\n", "a header or the only edge"}});
  check_refusals("pg", "#times\n1\n#blackturns\n1\n#blackwins\na\n",
                 {{"#positions\na a\n", "lists 'a' twice"}});
  CHECK_FAILS(load_ruleset({"sgf", "", "(;SZ[2])", {}, ""}), "unknown game");
  CHECK_FAILS(load_ruleset({"go", "", "", {}, "rules.go"}), "unknown game");
}

TEST_CASE("a script for connection boards says so on another game") {
  for (const std::string script : {"(theorem t ((B Cells)) true)", "(define x (connected 1 2))"}) {
    CHECK_FAILS(read_script({"my.proof", script, true}, *named_game("nim")), "connection boards");
  }
}

}  // namespace winproof::testing

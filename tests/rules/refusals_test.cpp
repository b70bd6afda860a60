// Each reader of games refuses what it cannot read faithfully, and says why.
#include "rules/script.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"

namespace winproof::testing {
namespace {

using Refusals = std::vector<std::pair<std::string, std::string>>;

void check_refusals(const std::string& family, const std::string& start, const Refusals& table) {
  for (const auto& [text, cause] : table) {
    CAPTURE(text.substr(0, 200));
    CHECK_FAILS(load_ruleset({family, "", start + text, {}, "file"}), cause);
  }
}

std::string numbered(const std::string& before, int count, const std::string& after) {
  std::string text;
  for (int i = 0; i < count; ++i) text += before + std::to_string(i) + after;
  return text;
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
                  {std::string(4097, 'p'), "characters in a ground GDL term"}});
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
                  {numbered("p", 4096, " "), "positions or times"}});
  check_refusals("shannon", "", {{numbered("s ", 4097, "\n"), "edges of a Shannon game"}});
}

}  // namespace winproof::testing

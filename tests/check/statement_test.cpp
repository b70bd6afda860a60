// The printed statement must be the one that was proved, however near it comes to a familiar one.
#include "trusted/check/statement.hpp"

#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/games/load.hpp"
#include "trusted/kernel/claims/example.hpp"

namespace winproof::testing {
namespace {

Formula stated(const Ruleset& ruleset, const std::string& variables, const std::string& body) {
  return read_script({"t.proof", "(theorem t (" + variables + ") " + body + ")", true}, ruleset)
      .statement;
}

// The line after the variables.
std::string printed(const Ruleset& ruleset, const std::string& variables, const std::string& body) {
  const std::string text = statement_text(ruleset, stated(ruleset, variables, body));
  const std::size_t start = text.find("\n  ") + 3;
  return text.substr(start, text.find('\n', start) - start);
}

std::unique_ptr<Ruleset> game_over_when(const std::string& condition) {
  return load_ruleset({"game",
                       "",
                       "(position (n (_ BitVec 3))) (moves m 1) (start 0) (first-to-move true)"
                       "(legal true) (next n) (first-wins true) (second-wins false) (over " +
                           condition + ")",
                       {},
                       ""});
}

}  // namespace

TEST_CASE("each operator is printed as what it is") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const std::vector<std::pair<std::string, std::string>> table{
      {"(= B 0)", "B = ∅"},
      {"(= B 1)", "B = {a1}"},
      {"(subset B R)", "B ⊆ R"},
      {"(disjoint B R)", "B ∩ R = ∅"},
      {"(= (bvnot B) 0)", "B = cells"},
      {"(bit B m)", "cell(m) ∈ B"},
      {"(bit B 3)", "b2 ∈ B"},
      {"(not (disjoint B R))", "(B ∩ R) ≠ ∅"},
      {"(= B (singleton cells m))", "B = {cell(m)}"},
      {"(= B (bvshl #b0011 m))", "B = (({a1, b1} << m) mod 2^4)"},
      {"(= B (bvlshr #b0001 m))", "B = ({a1} >> m)"},
      {"(= m (bvudiv m 0))", "m = (if 0 = 0 then (2^2 - 1) else (m div 0))"},
      {"(<= m 2)", "m ≤ 2"},
      {"(= (bvadd m 1) (bvnot m))", "((m + 1) mod 2^2) = ((2^2 - 1) - m)"},
      {"(and (or b b) (xor b b))", "(b or b) and (b xor b)"},
      {"(xor (=> b b) (= b b))", "(b ⇒ b) xor (b ⇔ b)"},
      {"(connected first-graph B)", "B joins top to bottom"},
      {"(connected second-graph B)", "B joins left to right"},
      {"(win second R B b)", "Win(White, (R, B, b))"},
      {"(= R (bits (bit B 1) (bit B 0) (bit B 2) (bit B 3)))", "R = σ1(B)"},
      {"(= R (bits (bit B 1) (bit R 0) (bit B 2) (bit B 3)))",
       "R = {a1 if b1 ∈ B, b1 if a1 ∈ R, a2 if a2 ∈ B, b2 if b2 ∈ B}"},
      {"(= R (bits b (bit B 0) m))", "R = ((m × 2^2) + ([a1 ∈ B] × 2^1) + [b])"}};
  for (const auto& [body, text] : table) {
    CAPTURE(body);
    CHECK(printed(*hex, "(B Cells) (R Cells) (b Bool) (m Move)", body) == text);
  }
  CHECK(printed(*named_game("hex:1"), "(b Bool)", "(< b b)") == "[b] < [b]");
  CHECK(printed(*named_game("hex:1"), "(b Bool)", "(bit b 0)").find("∈") == std::string::npos);
  CHECK(printed(*named_game("hex:1"), "(a Bool) (b Bool)", "(disjoint a b)").find("∩") ==
        std::string::npos);
  CHECK(statement_text(*named_game("hex:1"), stated(*hex, "(b Bool)", "b")).find("⊆") ==
        std::string::npos);
  const Formula foreign = stated(*hex, "(B Cells)", "(connected first-graph B)");
  CHECK_FAILS(statement_text(*named_game("hex:3"), foreign), "graph that the game lacks");
}

TEST_CASE("a term goes by the name of a rule only if it is that rule") {
  const auto rule = [](const std::string& a, const std::string& b, const std::string& c) {
    return "(and (xor (bit x 0) " + a + ") (or (bit x 1) (not (bit x 2))) (= (bits (bit x 0) " + b +
           ") " + c + "))";
  };
  std::string own = rule("(bit x 1)", "(bit x 2)", "2");
  for (std::size_t at = 0; (at = own.find(" x ")) != std::string::npos;) own[at + 1] = 'n';
  const std::unique_ptr<Ruleset> game = game_over_when(own);
  const auto is_named = [&](const std::string& width, const std::string& body) {
    return printed(*game, "(x (_ BitVec " + width + ")) (y (_ BitVec 3))", body) == "over((x))";
  };
  CHECK(is_named("3", rule("(bit x 1)", "(bit x 2)", "2")));
  CHECK(!is_named("4", rule("(bit x 1)", "(bit x 2)", "2")));
  CHECK(!is_named("3", rule("(bit x 1)", "(bit x 2)", "3")));
  CHECK(!is_named("3", rule("(bit y 1)", "(bit x 2)", "2")));
  CHECK(!is_named("3",
                  "(and (xor (bit x 0) (bit x 2)) (or (bit x 2) (not (bit x 1)))"
                  " (= (bits (bit x 0) (bit x 1)) 2))"));
  CHECK(!is_named("3",
                  "(and (and (bit x 0) (bit x 1)) (or (bit x 1) (not (bit x 2)))"
                  " (= (bits (bit x 0) (bit x 2)) 2))"));
}

TEST_CASE("the text of a statement stays as small as its term") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const Formula doubling =
      stated(*hex, "(a Bool) (b Bool)", "(fold (t a) ((i 0 60)) (and (=> t a) (=> t b)))");
  CHECK(statement_text(*hex, doubling).size() < 100000);
}

TEST_CASE("an example in a game that never ends is left undecided") {
  const std::unique_ptr<Ruleset> endless = game_over_when("false");
  const Formula formula = stated(*endless, "", "(not (win first start))");
  CHECK(!truth_at(endless->game(), formula.body, {}, {}));
}

TEST_CASE("a sum is a size, and a choice a table, only if it is one") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const auto has = [&](const std::string& term, const std::string& sign) {
    const std::string body = "(= k " + term + ")";
    return printed(*hex, "(B Cells) (R Cells) (m Move) (k Cells)", body).find(sign) !=
           std::string::npos;
  };
  const std::string first_bit_plus = "(bvadd ((_ zero_extend 3) (bit B 0)) ";
  CHECK(has(first_bit_plus + "((_ zero_extend 3) (bit B 1)))", "|"));
  CHECK(!has(first_bit_plus + "((_ zero_extend 3) (bit R 1)))", "|"));
  CHECK(!has(first_bit_plus + "((_ zero_extend 2) ((_ extract 2 1) B)))", "|"));
  CHECK(!has("(ite (= B 0) #x1 (ite (= B 1) #x2 #x3))", "if"));
  CHECK(has("(ite (= B 0) #x1 (ite (= R 1) #x2 #x3))", "if"));
}

TEST_CASE("a cell that could pass for a number or a word is quoted") {
  const std::unique_ptr<Ruleset> game = load_ruleset(
      {"pg", "", "#positions\na1 7 or b1x\n#times\nt\n#blackturns\nt\n#blackwins\na1\n", {}, ""});
  CHECK(printed(*game, "(B (_ BitVec 4))", "(= B 7)") == R"(B = {a1, "7", "or"})");
  CHECK(printed(*game, "(B (_ BitVec 4))", "(= B 8)") == R"(B = {"b1x"})");
}

TEST_CASE("a statement with a free variable is not printed") {
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  const Term witness = hex->game().terms().witness(0, 1);
  CHECK_FAILS(statement_text(*hex, {{}, witness}), "not closed");
}

}  // namespace winproof::testing

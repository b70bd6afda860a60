#include "sat/drat/check_unsat.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "sat/formulas.hpp"
#include "support/catch.hpp"

namespace winproof::formulas {
namespace {

using namespace std::string_literals;

class ScratchFile {
 public:
  explicit ScratchFile(const std::string& content) : file_(std::tmpfile()) {
    REQUIRE(file_ != nullptr);
    std::fwrite(content.data(), 1, content.size(), file_);
    std::rewind(file_);
  }
  ScratchFile(const ScratchFile&) = delete;
  ~ScratchFile() { std::fclose(file_); }
  std::string path() const { return "/dev/fd/" + std::to_string(fileno(file_)); }

 private:
  std::FILE* file_;
};

drat::UnsatReport check(const std::string& formula, const std::string& proof) {
  const ScratchFile formula_file(formula);
  const ScratchFile proof_file(proof);
  return drat::check_unsat({formula_file.path(), proof_file.path(), {}, true}, Budget{});
}

bool accepts(const std::string& formula, const std::string& proof) {
  try {
    check(formula, proof);
    return true;
  } catch (const Rejected& cause) {
    REQUIRE_THAT(cause.what(), !WINPROOF_CONTAINS("internal error"));
    return false;
  }
}

std::string text_of(const Clause& clause) {
  std::string text;
  for (const Literal literal : clause) text += std::to_string(literal) + " ";
  return text + "0\n";
}

std::string dimacs_of(const Clauses& clauses) {
  std::string text = "p cnf 9 " + std::to_string(clauses.size()) + "\n";
  for (const Clause& clause : clauses) text += text_of(clause);
  return text;
}

std::string lrat_of(const drat::UnsatReport& report) {
  std::string text;
  drat::write_lrat(report.lrat, [&](std::string_view piece) { text += piece; });
  return text;
}

// The definitions, with no regard for speed.
bool is_rup(const Clauses& clauses, const Clause& lemma) {
  const auto bit = [](Literal literal) { return 1U << (literal + 15); };
  unsigned falsified = 0;
  for (const Literal literal : lemma) {
    if ((falsified & bit(-literal)) != 0) return true;
    falsified |= bit(literal);
  }
  for (unsigned before = ~falsified; std::exchange(before, falsified) != falsified;) {
    for (const Clause& clause : clauses) {
      unsigned open = 0;
      Literal last = 0;
      for (const Literal literal : clause) {
        if ((falsified & bit(literal)) == 0) open |= bit(last = literal);
      }
      if (open == 0) return true;
      if (open == bit(last)) falsified |= bit(-last);
    }
  }
  return false;
}

bool is_rat(const Clauses& clauses, const Clause& lemma) {
  return std::ranges::all_of(clauses, [&](Clause resolvent) {
    if (std::erase(resolvent, -lemma[0]) == 0) return true;
    resolvent.insert(resolvent.end(), lemma.begin(), lemma.end());
    return is_rup(clauses, resolvent);
  });
}

constexpr Literal few_variables = 5;

Clauses small_formula(std::mt19937& random) {
  Clauses clauses(14 + random() % 25);
  for (Clause& clause : clauses) {
    clause = random_clause(random, few_variables, random() % 40 == 0 ? 1 : 3);
  }
  return clauses;
}

// Random deletions and lemmas, some over new variables. Leaves `clauses` as the proof does.
std::string random_drat(std::mt19937& random, Clauses& clauses, bool only_valid_lemmas) {
  std::string proof;
  for (int step = 0; step < 60 && !clauses.empty() && !is_rup(clauses, {}); ++step) {
    if (random() % 8 == 0) {
      std::swap(clauses[random() % clauses.size()], clauses.back());
      std::ranges::shuffle(clauses.back(), random);
      proof += "d " + text_of(clauses.back());
      clauses.pop_back();
      continue;
    }
    const Clause lemma = random_clause(random, few_variables + 2, 1 + random() % 3);
    const bool valid = is_rup(clauses, lemma) || is_rat(clauses, lemma);
    if (!valid && (only_valid_lemmas || random() % 8 != 0)) continue;
    proof += text_of(lemma);
    clauses.push_back(lemma);
  }
  return proof + "0\n";
}

TEST_CASE("check_unsat accepts every DRAT proof that the definition does, and its own LRAT") {
  std::mt19937 random(3);
  int accepted = 0;
  int with_rat = 0;
  for (int round = 0; round < 600; ++round) {
    Clauses clauses = small_formula(random);
    const std::string formula = dimacs_of(clauses);
    const std::string proof = random_drat(random, clauses, true);
    if (!is_rup(clauses, {})) continue;
    CAPTURE(formula, proof);
    const drat::UnsatReport report = check(formula, proof);
    REQUIRE(check(formula, lrat_of(report)).format == drat::Format::Lrat);
    ++accepted;
    with_rat += report.rat_steps > 0 ? 1 : 0;
  }
  CHECK(accepted > 100);
  CHECK(with_rat > 10);
}

TEST_CASE("check_unsat accepts no DRAT proof of a satisfiable formula") {
  std::mt19937 random(4);
  int reach_a_conflict = 0;
  for (int round = 0; round < 600; ++round) {
    Clauses clauses = small_formula(random);
    if (!satisfiable_by_brute_force(clauses, few_variables)) continue;
    const std::string formula = dimacs_of(clauses);
    const std::string proof = random_drat(random, clauses, false);
    CAPTURE(formula, proof);
    REQUIRE_FALSE(accepts(formula, proof));
    reach_a_conflict += is_rup(clauses, {}) ? 1 : 0;
  }
  CHECK(reach_a_conflict > 100);
}

TEST_CASE(
    "check_unsat accepts no LRAT proof once a changed literal makes the formula satisfiable") {
  std::mt19937 random(5);
  int forgeries = 0;
  for (int round = 0; round < 300; ++round) {
    const Clauses original = small_formula(random);
    Clauses clauses = original;
    const std::string proof = random_drat(random, clauses, true);
    if (!is_rup(clauses, {})) continue;
    const std::string lrat = lrat_of(check(dimacs_of(original), proof));
    for (std::size_t i = 0; i < original.size(); ++i) {
      clauses = original;
      clauses[i][0] = random_clause(random, few_variables + 2, 1)[0];
      if (!satisfiable_by_brute_force(clauses, few_variables + 2)) continue;
      CAPTURE(dimacs_of(clauses), lrat);
      REQUIRE_FALSE(accepts(dimacs_of(clauses), lrat));
      ++forgeries;
    }
  }
  CHECK(forgeries > 100);
}

const char* const all_four = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";
const char* const only_three = "p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n";

TEST_CASE("check_unsat rejects each kind of forged LRAT") {
  CHECK_FAILS(check(all_four, "5 0 0\n"), "the empty clause do not end in a conflict");
  CHECK_FAILS(check(all_four, "5 0 1 0\n"), "hint 1 has two literals left");
  CHECK_FAILS(check(all_four, "5 1 0 1 2 0\n"), "ends without the empty clause");
  CHECK_FAILS(check(all_four, "5 1 0 5 0\n"), "hint 5 is deleted, or is no earlier clause");
  CHECK_FAILS(check(all_four, "4 d 2 0\n5 1 0 1 2 0\n"), ":2: clause 5: hint 2 is deleted");
  CHECK_FAILS(check(all_four, "4 1 0 1 2 0\n"), "number 4 is in use");
  CHECK_FAILS(check(all_four, "4 d 0\n-5 1 0 1 2 0\n"), "number -5 is not positive");
  CHECK_FAILS(check(all_four, "5 1 0 1 2 0\n6 0 5 3 4"), "ends inside a line");
  // A satisfied hint is no conflict, and makes nothing else true.
  CHECK_FAILS(check(only_three, "4 1 0 1 2 0\n5 0 4 4 0\n"), "do not end in a conflict");
  CHECK_FAILS(check("p cnf 2 3\n1 0\n1 2 0\n-2 0\n", "4 0 1 2 3 0\n"), "do not end in a conflict");
  CHECK_FAILS(check("p cnf 2 2\n1 -1 0\n-1 0\n", "3 0 1 2 0\n"), "two literals left");
}

TEST_CASE("check_unsat rejects each kind of forged RAT step") {
  CHECK_FAILS(check(only_three, "4 -1 0 0\n"), "leave out clause");
  CHECK_FAILS(check(only_three, "4 -1 0 -1 0\n"), "resolvent with clause 1");
  CHECK_FAILS(check(only_three, "4 -2 0 -1 -1 0\n"), "resolvent with clause 1");
  CHECK_FAILS(check(only_three, "4 3 0 0\n5 -3 0 0\n"), "leave out clause 4");
  CHECK_FAILS(check(only_three, "4 0 -1 0\n"), "the empty clause");
  // What one resolvent assumes must not carry over to the next.
  CHECK_FAILS(check("p cnf 3 3\n-1 2 0\n-1 3 0\n2 0\n", "4 1 0 -1 3 -2 3 0\n"), "with clause 2");
  // A number that is used again names the new clause.
  CHECK_FAILS(check(only_three, "4 3 0 0\n4 d 4 0\n4 4 0 0\n5 -4 0 0\n"), "leave out clause 4");
}

TEST_CASE("check_unsat takes untidy but valid LRAT") {
  CHECK(accepts(all_four, "5 1 1 0 1 1 2 4 0\n6 2 -2 0 0\n9000000000 0 5 5 1 3 4 0\nnonsense"));
  CHECK(accepts("p cnf 1 2\n1 1 0\n-1 -1 0\n", "3 0 1 2 0"));
  CHECK(accepts(all_four, "6 2147483647 0 0\n5 1 0 1 2 0\n7 0 5 3 4 0\n"));
  CHECK(check(all_four, "4 d 9 9 0\n5 1 0 1 2 0\n6 0 5 3 4 0\n").warnings.size() == 1);
  CHECK(lrat_of(check(all_four, "7 2 0 1 3 0\n8 1 0 1 1 2 0\n9 0 8 3 4 0\n")) ==
        "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n");
}

TEST_CASE("check_unsat reads numbers of every length") {
  for (Literal variable = 7; variable < 200'000'000; variable = 9 * variable + 1) {
    const std::string formula =
        dimacs_of({{1, variable}, {1, -variable}, {-1}}) + "c" + std::string(40, ' ');
    CHECK(check(formula, "4 0 3 1 2 0").variables == variable);
    CHECK_FALSE(
        accepts(dimacs_of({{1, variable}, {1, -variable - 1}, {-1}}) + "c" + std::string(40, ' '),
                "4 0 3 1 2 0"));
  }
  for (const char* word : {"-0", "-", "2x", "2-1", "2\xFF"}) {
    CHECK_FAILS(check(all_four, "1 "s + word + std::string(40, ' ') + "0"), "is not a number");
  }
}

TEST_CASE("check_unsat writes LRAT that cites no clause with a repeated literal") {
  const std::string formula = "p cnf 2 3\n2 2 0\n1 1 0\n-1 0\n";
  CHECK(lrat_of(check(formula, "4 -1 -1 0 3 0\n5 0 2 4 0\n")) ==
        "3 d 1 0\n4 1 0 2 0\n4 d 2 0\n5 -1 0 3 0\n5 d 3 0\n6 0 4 5 0\n");
}

TEST_CASE("check_unsat names the DRAT line that fails") {
  CHECK_FAILS(check(all_four, ""), "the proof has no lemmas");
  CHECK_FAILS(check(all_four, "c\n0\n"), ":2: the empty clause does not follow");
  CHECK_FAILS(check(all_four, "1 2 0\n"), "ends without the empty clause");
  CHECK_FAILS(check(only_three, "1 2 0\n-2 0\n0\n"), ":2: the lemma follows neither");
  CHECK_FAILS(check(all_four, "d 2 1 0\n1 0\n0\n"), ":2: the lemma follows neither");
  CHECK_FAILS(check(all_four, "1 x\x1B 0\n"), ":1: 'x?' is not a number");
  CHECK_FAILS(check(all_four, "4294967297 0\n"), "too large");
  CHECK_FAILS(check(all_four, "18446744073709551617 0\n"), "too large");
}

TEST_CASE("check_unsat takes either meaning of a deleted unit, but not both at once") {
  const std::string guarded = "p cnf 3 5\n3 0\n-3 1 2 0\n-3 1 -2 0\n-1 2 0\n-1 -2 0\n";
  CHECK(accepts(guarded, "d 3 0\n1 0\n0\n"));
  const std::string apart = "p cnf 3 5\n3 0\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";
  CHECK(check(apart, "d 3 0\n-3 0\n3 1 0\n0\n").rat_steps == 1);
  CHECK_FALSE(accepts("p cnf 1 1\n1 0\n", "d 1 0\n-1 0\n0\n"));
  CHECK_FALSE(accepts("p cnf 2 2\n1 0\n-1 2 0\n", "d -1 2 0\n-2 0\n0\n"));
}

TEST_CASE("check_unsat tells the formats apart, even in tiny proofs") {
  const auto format_of = [](const std::string& proof) {
    const drat::UnsatReport report = check(all_four, proof);
    return (report.binary ? "binary "s : "text "s) +
           (report.format == drat::Format::Lrat ? "LRAT" : "DRAT");
  };
  CHECK(format_of("1 0") == "text DRAT");
  CHECK(format_of("d 9 0\n1 0\n") == "text DRAT");
  CHECK(format_of("c \xC3\xA9\r\n\r\n1\r\n 0 c 0 0\r\n0\r\ns UNSATISFIABLE\r\n") == "text DRAT");
  CHECK(format_of("5 1 0 1 2 0\n6 0 5 3 4 0") == "text LRAT");
  CHECK(format_of("a\2\0"s) == "binary DRAT");
  CHECK(format_of("a\2\0a\0"s) == "binary DRAT");
  CHECK(format_of("d \n\0a\2\0"s) == "binary DRAT");
  CHECK(format_of("a\x0A\2\0d\x0A\2\0a\2\0a\0"s) == "binary DRAT");
  CHECK(format_of("a\x0A\2\0\2\4\0d\2\0a\x0C\0\x0A\6\x08\0"s) == "binary LRAT");
  CHECK(format_of("a\5\2\0\2\4\0d\2\0a\6\0\x0A\6\x08\0"s) == "binary LRAT");
  CHECK_FAILS(check(all_four, "a\2\4\0a\x82"s), "byte 5: the file ends inside a step");
}

TEST_CASE("check_unsat reads the clauses that the formula has, whatever its header says") {
  const std::string body = "1 2 0\nc between\n1 -2 0 -1\n2 0\n-1 -2 0\n";
  CHECK(check("p cnf 2 4\n" + body, "1 0\n").warnings.empty());
  CHECK(check("\xEF\xBB\xBFP  CNF\t1 9\r\n" + body, "1 0\n").warnings.size() == 2);
  CHECK(check("p cnf 2 3\n" + body, "5 1 0 1 2 0\n6 0 5 3 4 0\n").warnings.size() == 1);
  CHECK(accepts("c\rp cnf 1 1\r0\r", ""));
  CHECK_FALSE(accepts("p cnf 1 2\n1 0\n", "-1 0\n0\n"));
  CHECK_FALSE(accepts("p cnf 1 2\n1 0\n", "3 0 2 0\n"));
  CHECK_FALSE(accepts("p cnf 1 1\n1 0\n%\n0\n", "0\n"));
  CHECK_FALSE(accepts("p cnf 1 1\n1 0\nc \r-1 0\n", "0\n"));
  for (const char* formula :
       {"", "1 0\n", "p cnf 1\n1 0\n", "p cnf 1 1 0\n", "p cnf 1 2\n1 0\n-1", "p cnf 1 1\n-0\n",
        "p cnf 1 1\n-2147483648 0\n", "p cnf 1 1\n1-1 0"}) {
    CAPTURE(formula);
    CHECK_THROWS_AS(check(formula, "0\n"), BadInput);
  }
}

}  // namespace
}  // namespace winproof::formulas

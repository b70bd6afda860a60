// Factored grounding must give the game that flat grounding does, which is compared with gringo.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "trusted/games/gdl/gdl_grounding.hpp"
#include "trusted/games/gdl/gdl_translation.hpp"
#include "trusted/kernel/core/machine.hpp"

namespace winproof::testing {
namespace {

// Few names and short bodies, so that rules in and outside a recursion often share a subformula.
// Relations 2s and 2s + 1 form stratum s, and the last stratum may look at the move.
std::string random_program(Random& random) {
  std::string text =
      "(role a) (role b) (legal a pass) (legal b noop) (goal a 0) (goal b 0) (<= terminal (true "
      "end))"
      "(thing u) (thing v) (thing w) (<= (init (s ?x ?y)) (thing ?x) (thing ?y))"
      "(<= (legal a (go ?x)) (thing ?x)) (<= (next end) (true end))";
  for (std::uint32_t head = 0; head < 6; ++head) {
    const std::uint32_t lower = head - head % 2;
    for (int count = 0; count < 3; ++count) {
      std::vector<std::string> bound{"u"};
      const auto fresh = [&] {
        const std::array terms{"?x", "?y", "?z", "?x", "?y", "v"};
        return bound.emplace_back(random.pick(terms));
      };
      const auto atom = [&](std::uint32_t relations, const auto& term) {
        const std::uint32_t relation = random.below(relations + 2);
        const std::string first = term();
        if (relation < relations) return fmt::format("(p{} {})", relation, first);
        return fmt::format("(true (s {} {}))", first, term());
      };
      const auto known = [&] { return random.pick(bound); };
      std::string body = lower == 4 && random.one_in(2) ? "(does a (go " + fresh() + "))" : "";
      for (std::uint32_t more = 1 + random.below(3); more > 0; --more)
        body += atom(lower + 2, fresh);
      if (random.one_in(4)) body += "(not " + atom(lower, known) + ")";
      if (random.one_in(6)) body += "(distinct ?x " + known() + ") (thing ?x)";
      text += fmt::format("(<= (p{} {}) {})\n", head, known(), body);
    }
    text += head < 4 ? fmt::format("(<= (legal a (p{0} ?x)) (p{0} ?x))", head)
                     : fmt::format("(<= (next (s ?x {})) (p{} ?x))", head == 4 ? "u" : "v", head);
  }
  return text + "(<= (next end) (p0 u) (p5 u)) (<= (next end) (does a pass))";
}

void compare_groundings(const std::string& text, Random& random) {
  CAPTURE(text);
  const gdl::Program program = gdl::read_program(text, "random");
  const gdl::Translation flat = gdl::translate(program, gdl::ground_flat(program));
  const gdl::Translation factored = gdl::translate(program, gdl::ground_factored(program));
  REQUIRE(flat.facts == factored.facts);
  REQUIRE(flat.moves == factored.moves);
  std::vector<Word> states;
  std::vector<Word> plays;
  for (int round = 0; round < 256; ++round) {
    const Word sparse = random.one_in(2) ? random.word() : ~Word{0};
    states.push_back(random.word() & sparse & ((Word{1} << flat.facts.size()) - 1));
    plays.insert(plays.end(), {states.back(), random.below(flat.moves.size())});
  }
  const Machine one{Game(flat.rules)};
  const Machine other{Game(factored.rules)};
  REQUIRE((one.legal(states) == other.legal(states)));
  REQUIRE((one.next(plays) == other.next(plays)));
}

TEST_CASE("the two groundings agree on random programs and states") {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    compare_groundings(random_program(random), random);
  }
}

TEST_CASE("a rule that repeats the body of a recursive one sees its fixed point") {
  Random random(0);
  compare_groundings(
      "(role a) (role b) (legal a pass) (legal b noop) (goal a 0) (goal b 0) terminal"
      "(init (source u)) (init (wire u v)) (init (wire v u))"
      "(<= (live ?x) (true (source ?x))) (<= (live ?y) (live ?x) (true (wire ?x ?y)))"
      "(<= (legal a loop) (live ?x) (true (wire ?x u)))",
      random);
}

}  // namespace
}  // namespace winproof::testing

// Compiled terms and rules, against the kernel's evaluation and against the lanes.
#include "search/compiled/jit.hpp"
#include "search/compiled/simplify.hpp"
#include "search/general/expander.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random_terms.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/term_tools.hpp"

namespace winproof::testing::compiled_rules {
namespace {

// The last variable is the move. With no variable wider than a word, the code uses vectors.
void compare_on_random_terms(std::uint64_t seed, const std::vector<std::size_t>& widths) {
  RandomTerms source(seed, widths);
  Random& random = source.random;
  const std::vector<Term>& variables = source.variables;
  compiled::RowTerms row{{variables.begin(), variables.end() - 1}, variables.back(), {}};
  compiled::Simplifier simplify(source.terms);
  std::vector<Term> drawn;
  while (drawn.size() < 24) {
    const Term term = source.draw(random.pick(widths), 1 + static_cast<int>(random.below(4)));
    const Term given = random.one_in(2) ? term : simplify(term);
    const auto listing = compiled::llvm_listing({row.fields, row.move, {{given}}});
    if (!listing || (seed % 2 == 0 && listing->lanes == 1 && widths[0] <= 32)) continue;
    drawn.push_back(term);
    row.groups.push_back({given});
  }
  const compiled::MachineCode code(compiled::llvm_listing(row).value());

  constexpr std::size_t move_count = 6;
  std::vector<Word> rows((move_count + compiled::slack) * row.row_words());
  for (int round = 0; round < 4; ++round) {
    std::vector<Bits> values;
    Position position;
    for (const Term field : row.fields)
      position.append(values.emplace_back(random.bits(field->width)));
    std::vector<Move> moves(move_count + compiled::slack);
    for (Move& move : moves) move = static_cast<Move>(random.bits(widths.back()).low_word());
    code.function()(position.words().data(), moves.data(), move_count, rows.data());
    std::span<const Word> rest = rows;
    values.emplace_back();
    for (const Move move : std::span(moves).first(move_count)) {
      values.back() = Bits::of(widths.back(), move);
      for (const Term term : drawn) {
        const std::size_t words = words_for(term->width);
        REQUIRE(std::ranges::equal(rest.first(words), evaluate(term, variables, values).words()));
        rest = rest.subspan(words);
      }
    }
  }
}

}  // namespace

TEST_CASE("machine code gives the kernel's value of random terms") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    compare_on_random_terms(seed, {1, 2, 7, 31, 32, 5});
    compare_on_random_terms(seed, {64, 1, 49, 63, 3});
    compare_on_random_terms(seed, {65, 128, 1, 130, 9, 8});
  }
}

// The failed compiler is left as it is, which the leak checker would report.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE("a fatal error in LLVM is a failure to compile, and the next listing compiles") {
  const std::string for_a_graphics_card = R"(
declare void @llvm.amdgcn.s.barrier()
define void @rows() {
  call void @llvm.amdgcn.s.barrier()
  ret void
})";
  CHECK_THROWS_AS(compiled::MachineCode({for_a_graphics_card, 1, 1}), compiled::CompilerFailed);
  compare_on_random_terms(0, {1, 8, 3});
}
#endif

TEST_CASE("compiled and interpreted rules give the same children along random plays") {
  Random random(1);
  for (const char* name :
       {"connect4", "connect4:9x7", "mnk:4,4,3", "connect4:12x12", "hexapawn.game"}) {
    CAPTURE(name);
    const auto ruleset = named_game(name);
    const general::SearchRules rules = general::search_rules(*ruleset);
    general::Expander compiled_rules(rules);
    compiled_rules.compile_now();
    REQUIRE(compiled_rules.is_compiled());
    general::Expander lanes(rules);
    const std::size_t words = lanes.row_words();
    std::vector<Word> row(words);
    lanes.describe(rules.start.words(), row);
    for (std::vector<Move> moves; !lanes.status(row).over;) {
      const std::size_t count = lanes.list_moves(row, moves);
      std::array<std::vector<Word>, 2> children;
      children.fill(std::vector<Word>((count + compiled::slack) * words));
      lanes.expand(row, {moves.data(), count}, children[0]);
      compiled_rules.expand(row, {moves.data(), count}, children[1]);
      for (std::vector<Word>& rows : children) rows.resize(count * words);
      REQUIRE(children[0] == children[1]);
      std::ranges::copy(std::span(children[0]).subspan(random.below(count) * words, words),
                        row.begin());
    }
    CHECK_FALSE(lanes.is_compiled());
  }
}

}  // namespace winproof::testing::compiled_rules

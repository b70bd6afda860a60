// The reader of tables, which a pin trusts: each row names the position that it spells, or fails.
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/texts.hpp"
#include "trusted/check/table_positions.hpp"
#include "trusted/games/load.hpp"
#include "trusted/text/decode.hpp"

namespace winproof::testing {
namespace {

using Places = std::vector<std::variant<Position, Heaps>>;

Places places_in(const Ruleset& ruleset, const std::string& text,
                 const std::vector<ClaimColumn>& wanted = {ClaimColumn::Outcome}) {
  TableReader table(memory_source(text), "t.csv", ruleset, wanted);
  RowPositions positions(ruleset, ruleset.game().rules().start, table);
  Places places;
  for (ClaimedRow row; table.read(row);) places.push_back(positions.place(row).first);
  return places;
}

// Its fields are n, of `width` bits and never 7, and N.
std::unique_ptr<Ruleset> game_of_fields(const std::string& width) {
  return load_ruleset({"game",
                       "",
                       "(position (n (_ BitVec " + width +
                           ")) (N Bool)) (moves m 1) (start 0 true) (valid (distinct n 7))"
                           "(first-to-move N) (legal true) (next n N) (over true)"
                           "(first-wins true) (second-wins false)",
                       {},
                       ""});
}

}  // namespace

TEST_CASE("a field is a number that fits, and the position is valid") {
  const std::unique_ptr<Ruleset> game = game_of_fields("3");
  const auto place = [&](const std::string& n) {
    return places_in(*game, "n,N,outcome\n" + n + ",1,win\n");
  };
  CHECK(place("0x5") == Places{Bits::of(4, 13)});
  for (const char* n : {"8", "x", "-1"}) CHECK_FAILS(place(n), "t.csv:2: the field 'n'");
  CHECK_FAILS(place("7"), "not valid");
  CHECK_FAILS(places_in(*game_of_fields("63"), "n,N,outcome\n0x10000000000000001,1,win\n"), "2^63");
  CHECK_FAILS(places_in(*game_of_fields("64"), "n,N,outcome\nx,1,win\n"), "2^64");
  CHECK_FAILS(places_in(*game, "n,outcome\n1,win\n"), "expected a header");
}

TEST_CASE("a row of a heap game has heaps, and no spare one") {
  const std::unique_ptr<Ruleset> nim = named_game("nim");
  CHECK_FAILS(places_in(*nim, "heaps,outcome\n1,win\n(),win\n"), "t.csv:3: this row has no heaps");
  CHECK_FAILS(places_in(*nim, "heaps;outcome\n1" + repeated(" 1", 900) + ";win\n"),
              "heaps in a position");
  CHECK_FAILS(places_in(*nim, "moves,outcome\n-,win\n"), "needs --heaps");

  const LoadedGame beside = load_game({"subtract:1", {{"heaps", "2"}, {"nim-heap", ""}}});
  std::string header;
  for (const Term field : beside.ruleset->game().rules().fields) header += field->name + ",";
  header += "outcome\n";
  CHECK(places_in(*beside.ruleset, header + "2,0,1,loss\n") == Places{Heaps{2}});
  CHECK_FAILS(places_in(*beside.ruleset, header + "2,1,1,win\n"), "a spare heap is no heap");
}

TEST_CASE("columns that could be read in two ways are refused") {
  const std::unique_ptr<Ruleset> nim = named_game("nim");
  CHECK_FAILS(places_in(*nim, "heaps,outcome,outcome\n1,win,loss\n"), "one for each claim");
  CHECK_FAILS(places_in(*nim, "heaps,outcome\n0,4,win\n1,5,win\n"), "an index or a heap");
  CHECK_FAILS(places_in(*nim, "heaps\toutcome\n1\t4\twin\n3\t5\twin\n"), "does not count them");
  CHECK_FAILS(places_in(*named_game("hex:2"), "moves,score\na1,9223372036854775808\n",
                        {ClaimColumn::Score}),
              "a score is a whole number");
}

TEST_CASE("a line above the header is a title unless it might be a row") {
  const std::unique_ptr<Ruleset> nim = named_game("nim");
  const std::unique_ptr<Ruleset> hex = named_game("hex:2");
  CHECK(places_in(*nim, "Who will,win\nheaps,outcome\n1,win\n").size() == 1);
  CHECK(places_in(*hex, "My,results\nmoves,outcome\na1,win\n").size() == 1);
  CHECK(places_in(*hex, "My,results\nmoves,note\na1,x\n", {}).size() == 1);
  CHECK(places_in(*hex, "Hints,NA\nmoves,move\na1,b1\n", {ClaimColumn::Move}).size() == 1);
  CHECK_FAILS(places_in(*hex, "-,win\nmoves,outcome\na1,win\n"), "t.csv:1: this line might be");
}

}  // namespace winproof::testing

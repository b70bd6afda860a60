// Each side condition of two trees, with a forgery that it alone stops.
#include "emit/tree_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "support/bytes.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "trusted/games/load.hpp"

namespace winproof::testing::two_trees {
namespace {

constexpr ZoneGoal joining{Player::First, ZoneGoal::Kind::Join, 0, 0, 1};
constexpr ZoneGoal cutting{Player::Second, ZoneGoal::Kind::Block, 0, 1, 0};

// Sets of cells are written in binary, so the first edge is the last digit.
struct Offer {
  const char* edges;
  ZoneGoal goal;
  std::array<Word, 2> trees;
  std::array<Word, 2> stones = {};
  bool own_turn = false;
  std::optional<Move> key = {};
  bool with_lemma = true;

  std::string bytes() const {
    const bool named = std::string_view(edges).find(':') != std::string_view::npos;
    const auto ruleset = named ? named_game(edges) : load_ruleset({"shannon", "", edges, {}, ""});
    const std::size_t cells = ruleset->game().move_count();
    Position position = Bits::of(cells, stones[0]);
    position.append(Bits::of(cells, stones[1]));
    position.append(Bits::of(1, own_turn == (goal.player == Player::First) ? 1 : 0));
    CertificateWriter writer(*ruleset);
    if (with_lemma) prove_claiming(writer, goal, no_budget());
    write_trees(writer,
                {goal, {{position, key, {Bits::of(cells, trees[0]), Bits::of(cells, trees[1])}}}});
    return writer.claim_outcome(position);
  }
  Finding check() const { return check_bytes(bytes(), no_budget()).finding; }
  bool wins() const {
    const Finding finding = check();
    return finding.solved()->winner == goal.player && finding.rests_on().contains(Basis::TwoTrees);
  }
};

constexpr const char* doubled = "s a\ns a\na t\na t\n";
constexpr const char* two_paths = "s a\na t\ns b\nb t\n";
constexpr const char* single = "s t\n";

}  // namespace

TEST_CASE("two trees win for Short, and two forests for Cut") {
  CHECK(Offer{doubled, joining, {0b0101, 0b1010}}.wins());
  CHECK(Offer{doubled, joining, {0b0100, 0b1000}, {0b0001, 0b0010}}.wins());
  CHECK(Offer{doubled, joining, {0b0100, 0b1000}, {0, 0b0010}, true, 0}.wins());
  CHECK(Offer{two_paths, cutting, {0b0101, 0b1010}}.wins());
  CHECK(Offer{single, cutting, {0, 0}, {}, true, 0}.wins());
  CHECK(Offer{"s s\ns t\nt s\n", joining, {0b010, 0b100}}.wins());
}

TEST_CASE("each of Short's trees must span the other, and the goal") {
  const char* flawed = "do not meet their condition";
  CHECK_FAILS((Offer{two_paths, joining, {0b0011, 0b1100}}.check()), flawed);
  CHECK_FAILS((Offer{doubled, joining, {0b0001, 0b0010}}.check()), flawed);
  CHECK_FAILS((Offer{single, joining, {1, 0}}.check()), flawed);
  CHECK_FAILS((Offer{single, joining, {0, 1}}.check()), flawed);
}

TEST_CASE("Cut's forests must have no cycle, with the goal edge and with the rest contracted") {
  const char* flawed = "do not meet their condition";
  CHECK_FAILS((Offer{doubled, cutting, {0b0101, 0b1010}}.check()), flawed);
  CHECK_FAILS((Offer{doubled, cutting, {0b0001, 0b0010}}.check()), flawed);
  CHECK_FAILS((Offer{single, cutting, {0, 0}}.check()), flawed);
  CHECK_FAILS((Offer{single, cutting, {0, 1}}.check()), flawed);
  CHECK_FAILS((Offer{two_paths, cutting, {0b0100, 0b1000}}.check()), flawed);
}

TEST_CASE("the trees and the key must be there to take") {
  CHECK_FAILS((Offer{single, joining, {1, 1}}.check()), "share a cell");
  CHECK_FAILS((Offer{doubled, joining, {0b0101, 0b1010}, {0, 0b0001}}.check()),
              "opponent has a cell");
  CHECK_FAILS((Offer{doubled, joining, {0b0101, 0b1010}, {0, 0b1000}}.check()),
              "opponent has a cell");
  CHECK_FAILS((Offer{single, joining, {0, 0}, {}, false, 0}.check()), "out of turn");
  CHECK_FAILS((Offer{single, joining, {0, 0}, {0, 1}, true, 0}.check()), "not free");
  CHECK_FAILS((Offer{single, joining, {0, 0}, {}, true, 1}.check()), "no cell of the board");
  CHECK_FAILS((Offer{single, joining, {0, 0}, {1, 1}}.check()), "not a valid position");
}

TEST_CASE("two trees need format 2, the side lemma, and a graph whose cells are edges") {
  const Offer honest{single, joining, {0, 0}, {1, 0}};
  CHECK(honest.wins());
  CHECK_FAILS(check_bytes(seal(unseal(honest.bytes())), no_budget()), "format 1 has no");
  CHECK_FAILS((Offer{single, joining, {0, 0}, {1, 0}, false, {}, false}.check()), "claiming cells");
  CHECK_FAILS((Offer{"hex:2", joining, {0, 0}, {0b1111, 0}}.check()), "each cell is an edge");
  CHECK(SwitchingGraph::of({1, 3, {{0, 1}, {2, 0}}}).has_value());
  CHECK_FALSE(SwitchingGraph::of({1, 4, {{0, 1}, {0, 2}, {0, 3}}}).has_value());
  CHECK_FALSE(SwitchingGraph::of({1, 3, {{1, 2}}}).has_value());
  CHECK_FALSE(SwitchingGraph::of({2, 4, {{0, 1}}}).has_value());
}

TEST_CASE("too many roots are refused before any is read") {
  const auto ruleset = load_ruleset({"shannon", "", single, {}, ""});
  CertificateWriter writer(*ruleset);
  prove_claiming(writer, joining, no_budget());
  const std::string record = leb128({'F', 0, 0, 0, 0, 1, (1U << 20U) + 1});
  CHECK_FAILS(check_body(body_so_far(writer) + record, certificate_header_2), "roots of two trees");
}

TEST_CASE("the rule for two trees does not rely on their reader") {
  const auto ruleset = load_ruleset({"shannon", "", single, {}, ""});
  const Game& game = ruleset->game();
  const std::vector lemmas{prove(game, {claiming_game(game, joining), {}, {}})};
  TreeRule rule(game, joining, lemmas);
  const Position& start = game.rules().start;
  CHECK_FAILS(rule.add({start, 0, {Bits(1), Bits(2)}}), "does not fit the board");
  CHECK_FAILS(rule.add({start, 0, {Bits(2), Bits(1)}}), "does not fit the board");
  CHECK_FAILS(rule.add({start, 1, {Bits(1), Bits(1)}}), "not free");
  CHECK_FAILS(rule.add({Bits(2), 0, {Bits(1), Bits(1)}}), "not a valid position");
}

}  // namespace winproof::testing::two_trees

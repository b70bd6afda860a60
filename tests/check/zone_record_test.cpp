// Zone records as a whole: the lemma that they need, their roots, and their bytes.
#include "trusted/check/zone_record.hpp"

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "support/catch.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/games/load.hpp"

namespace winproof::zone_record_test {
namespace {

// On hex:2, Black on b1 has a bridge to the last row.
struct Bridge {
  enum : Graph::Vertex { a1, b1, a2, b2, top, bottom };
  using Rule = ZoneLine::Rule;

  Bridge() {
    proof.lines.push_back({Rule::Path, top, bottom, {}, {}, {b1, a2}});
    proof.lines.push_back({Rule::Path, top, bottom, {}, {}, {b1, b2}});
    proof.lines.push_back({Rule::Branch, 0, 0, {{0, a2}, {1, b2}}});
  }

  Position at(const char* first, const char* second, const char* mover) const {
    return ruleset->position({{"first", first}, {"second", second}, {"to-move", mover}});
  }

  Checked check(const ZoneRoot& root, std::optional<Player> lemma = Player::First) {
    proof.roots = {root};
    CertificateWriter writer(*ruleset);
    if (lemma) prove_claiming(writer, *lemma, budget);
    write_zones(writer, proof);
    return check_bytes(writer.claim_outcome(root.position), budget, {{}, true});
  }

  void check_numbers(std::initializer_list<std::uint64_t> numbers) const {
    CertificateWriter writer(*ruleset);
    prove_claiming(writer, Player::First, budget);
    Packer& out = writer.begin_theorem(Record::Zones);
    for (const std::uint64_t number : numbers) out.number(number);
    check_bytes(writer.claim_outcome(at("b1", "", "second")), budget);
  }

  Budget budget;
  std::unique_ptr<Ruleset> ruleset = load_game({"hex:2", {}}).ruleset;
  ZoneProof proof{ruleset->zone_goal(Player::First).value(), {}, {}};
};

TEST_CASE_METHOD(Bridge, "a link wins the positions that it fits") {
  CHECK(check({at("b1", "a1", "second"), 2, {}}).finding.outcome() == Outcome::Loss);
  CHECK(check({at("b1", "", "first"), 2, {}}).finding.outcome() == Outcome::Win);
  const Checked checked = check({at("", "", "first"), 2, b1});
  CHECK(checked.finding.outcome() == Outcome::Win);
  CHECK(checked.finding.rests_on().contains(Basis::Zones));
  const auto& kept = std::get<ZoneProof>(checked.evidence.back());
  CHECK(kept.roots.at(0).key == b1);
  CHECK(links_of(ruleset->game(), kept).at(2).carrier.low_word() == 0b1100);
}

TEST_CASE_METHOD(Bridge, "a forged root is rejected") {
  CHECK_FAILS(check({at("", "", "second"), 2, {}}), "lacks a stone");
  CHECK_FAILS(check({at("", "", "first"), 2, a1}), "lacks a stone");
  CHECK_FAILS(check({at("b1", "a2", "second"), 2, {}}), "in the carrier");
  CHECK_FAILS(check({at("", "", "second"), 2, b1}), "out of turn");
  CHECK_FAILS(check({at("", "b1", "first"), 2, b1}), "not free");
  CHECK_FAILS(check({at("b1", "", "first"), 2, top}), "not free");
  CHECK_FAILS(check({at("b1", "", "first"), 3, {}}), "a line that it lacks");

  Position both = at("b1", "a1", "second");
  both.set(a1);
  CHECK_FAILS(check({both, 2, {}}), "not a valid position");

  const std::uint32_t to_top = proof.lines.push_back({Rule::Path, a1, top});
  CHECK_FAILS(check({at("", "", "second"), to_top, {}}), "not between the two ends");
  const std::uint32_t from_top = proof.lines.push_back({Rule::Path, top, top});
  CHECK_FAILS(check({at("", "", "second"), from_top, {}}), "not between the two ends");
  const std::uint32_t to_bottom = proof.lines.push_back({Rule::Path, a2, bottom});
  CHECK_FAILS(check({at("", "", "second"), to_bottom, {}}), "not between the two ends");
}

TEST_CASE_METHOD(Bridge, "a root has the width of the game's positions") {
  const Checked checked = check({at("b1", "", "second"), 2, {}});
  ZoneChecker checker(checked.ruleset->game(), proof.goal, checked.theorems, 1);
  for (std::size_t line = 0; line < 3; ++line) checker.add(proof.lines[line]);
  CHECK_FAILS(checker.conclude(std::vector<ZoneRoot>{{Bits::of(10, 2), 2, {}}}),
              "not a valid position");
}

TEST_CASE_METHOD(Bridge, "a forged line is rejected, even if no root needs it") {
  proof.lines.push_back({Rule::Path, top, bottom, {}, {}, {a1, b2}});
  CHECK_FAILS(check({at("b1", "", "second"), 2, {}}), "do not reach the goal");
}

TEST_CASE_METHOD(Bridge, "a link is no win without the lemma for its very goal") {
  const ZoneRoot root{at("b1", "", "second"), 2, {}};
  const ZoneGoal goal = proof.goal;
  CHECK_FAILS(check(root, std::nullopt), "needs the theorem");
  CHECK_FAILS(check(root, Player::Second), "needs the theorem");
  proof.goal.player = Player::Second;
  CHECK_FAILS(check(root), "needs the theorem");
  (proof.goal = goal).kind = ZoneGoal::Kind::Block;
  CHECK_FAILS(check(root), "needs the theorem");
  (proof.goal = goal).graph = 1;
  CHECK_FAILS(check(root), "needs the theorem");
  proof.goal = goal;
  std::swap(proof.goal.own_field, proof.goal.other_field);
  CHECK_FAILS(check(root), "needs the theorem");
}

TEST_CASE_METHOD(Bridge, "the bytes of a zone record are as documented") {
  // The example in docs/specification.md.
  CHECK_NOTHROW(check_numbers({0, 0, 0, 0, 1, 3, 0, 4, 5, 2, 1, 2, 0, 4, 5, 2,
                               1, 3, 2, 2, 1, 2, 0, 3, 0, 0, 1, 2, 0, 2, 0}));
  CHECK_FAILS(check_numbers({2}), "does not exist");
  CHECK_FAILS(check_numbers({0, 2}), "does not exist");
  CHECK_FAILS(check_numbers({0, 0, 3}), "does not exist");
  CHECK_FAILS(check_numbers({0, 0, 0, 3}), "does not exist");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 1ULL << 32U}), "too many lines");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 1, 4}), "unknown rule");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 1, 0, 6, 5, 0, 0}), "off the board");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 1, 0, 4, 5, 2, 1, 2, 1, 6, 0, 1ULL << 32U, 0}),
              "a line that it lacks");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 0, 1ULL << 32U}), "roots of a zone strategy");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 1, 0, 4, 5, 6}), "too long");
  CHECK_FAILS(check_numbers({0, 0, 0, 0, 1, 1, 2, 1, 0}), "before the first");
}

}  // namespace
}  // namespace winproof::zone_record_test

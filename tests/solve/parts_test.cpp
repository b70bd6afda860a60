#include <algorithm>
#include <filesystem>
#include <map>

#include "emit/zone_writer.hpp"
#include "search/minimax.hpp"
#include "solve/parts/job.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"
#include "trusted/check/certificate.hpp"

namespace winproof::parts {
namespace {

const Budget roomy;
const Saving no_warnings{60, [](const std::string& text) { FAIL(text); }};
const Method& zones = *std::ranges::find(methods(), "zones", &Method::name);
const Method& general = *std::ranges::find(methods(), "general", &Method::name);
const Until never = [] { return false; };

void write_job(const testing::Scratch& folder, const Task& task, const Plan& plan) {
  write_work_file(
      Job::file_in(folder.path()), task, "", plan, [](CertificateWriter&) {}, roomy);
}

WorkReport run_part(const testing::Scratch& folder, std::size_t index) {
  Job job(folder.path(), roomy);
  return work_on(job, index, no_warnings, roomy);
}

Merged run_merge(const testing::Scratch& folder) {
  Job job(folder.path(), roomy);
  return merge_parts(job, no_warnings, roomy);
}

Position after_random_moves(const Game& game, Position position, std::size_t count,
                            testing::Random& random, std::vector<Move>& played) {
  for (; count > 0; --count) {
    const std::vector<Move> legal = game.legal_moves(position);
    if (legal.empty()) break;
    position = game.play(position, played.emplace_back(random.pick(legal)));
  }
  return position;
}

Plan random_plan(const Task& task, testing::Random& random) {
  Plan plan(3);
  for (int count = 0; count < 6; ++count) {
    Subgoal subgoal{random.pick(both_players), random.pick(both_players), 0, {}};
    after_random_moves(task.ruleset.game(), task.position, random.below(4), random, subgoal.moves);
    random.pick(plan).push_back(subgoal);
  }
  return plan;
}

TEST_CASE("whatever the plan guesses, the merged certificate agrees with minimax") {
  testing::Random random(7);
  for (const auto& [name, method] :
       {std::pair{"hex:3", &zones}, std::pair{"square:3", &zones}, std::pair{"hex:3", &general},
        std::pair{"mnk:3,3,3", &general}}) {
    const LoadedGame loaded = load_game({name, {}});
    const Game& game = loaded.ruleset->game();
    Minimax minimax(*loaded.ruleset, roomy);
    for (std::size_t round = 0; round < 4; ++round) {
      CAPTURE(name, round);
      std::vector<Move> opening;
      const Position root = after_random_moves(game, loaded.position, round, random, opening);
      const Task task{*loaded.ruleset, root, round % 2 == 0, *method};
      const testing::Scratch folder;
      write_job(folder, task, random_plan(task, random));
      for (const std::size_t index : {2U, 3U, 1U}) run_part(folder, index);
      const Finding found =
          check_bytes(run_merge(folder).solution.value().certificate, roomy).finding;

      const std::optional<Player> winner = minimax.winner(root);
      CHECK(found.position() == root);
      CHECK(found.outcome() == (!winner                      ? Outcome::Draw
                                : winner == game.mover(root) ? Outcome::Win
                                                             : Outcome::Loss));
      std::vector<Move> winning = game.legal_moves(root);
      std::erase_if(winning, [&](Move move) {
        return minimax.winner(game.play(root, move)) != game.mover(root);
      });
      if (task.all_moves) CHECK(found.solved()->winning_moves == winning);
    }
  }
}

TEST_CASE("a worker whose guessed move loses finds another, and spares the other workers") {
  const LoadedGame hex = load_game({"hex:3", {}});
  const Task task{*hex.ruleset, hex.position, false, general};
  const auto after_a1 = [](Move reply) {
    return Part{{Player::First, Player::First, 0, {0, reply}}};
  };
  const testing::Scratch folder;
  write_job(folder, task, {after_a1(4), after_a1(8)});  // b2 refutes a1
  CHECK(run_part(folder, 1).wrong_guesses == 1);

  Job job(folder.path(), roomy);
  const auto searcher = job.start();
  const Question root{hex.position, Player::First};
  CHECK_FALSE(searcher->glance(root));
  CHECK_FALSE(job.read_part(1, *searcher));
  CHECK(searcher->glance(root) == Player::First);
  CHECK(run_part(folder, 2).needless == 1);
}

TEST_CASE("what is saved answers the question again without a search") {
  for (const auto& [name, method] :
       {std::pair{"hex:6", &zones}, std::pair{"mnk:4,3,3", &general}}) {
    const LoadedGame game = load_game({name, {{"moves", "a1"}}});
    const Task task{*game.ruleset, game.position, false, *method};
    const Question root{game.position, Player::Second};
    const testing::Scratch folder;
    const std::string path = folder.path("progress");
    const auto first = make_searcher(task, roomy);
    const std::optional<Player> winner = first->attempt(root, never);
    Session(task, *first, path, no_warnings, roomy).save();

    const auto second = make_searcher(task, roomy);
    CHECK_FALSE(second->glance(root));
    CHECK(Session(task, *second, path, no_warnings, roomy).resumed());
    CHECK(second->glance(root) == winner);
  }
}

TEST_CASE(
    "a search that starts afresh from its file after every few hundred nodes comes to an end") {
  const LoadedGame game = load_game({"hex:6", {{"moves", "a2"}}});
  const Task task{*game.ruleset, game.position, false, zones};
  const Question root{game.position, Player::Second};
  const testing::Scratch folder;
  std::optional<Player> winner;
  for (int lives = 0; !winner && lives < 60; ++lives) {
    const auto searcher = make_searcher(task, roomy);
    Session session(task, *searcher, folder.path("progress"), no_warnings, roomy);
    winner = searcher->attempt(root, [looks = 0]() mutable { return ++looks > 6; });
    session.save();
  }
  CHECK(winner == make_searcher(task, roomy)->attempt(root, never));
}

TEST_CASE("a save adds to the segments, and a later run reads them all") {
  namespace fs = std::filesystem;
  const LoadedGame game = load_game({"hex:7", {{"moves", "c2"}}});
  const Task task{*game.ruleset, game.position, false, zones};
  const Question root{game.position, Player::Second};
  const testing::Scratch folder;
  const std::string path = folder.path("progress");
  const auto segments = [&] {
    std::map<fs::path, std::uintmax_t> sizes;
    for (const auto& entry : fs::directory_iterator(folder.path())) {
      if (entry.path().extension() == ".segment") sizes[entry.path()] = entry.file_size();
    }
    return sizes;
  };
  std::string warning;
  const Saving saving{60, [&](const std::string& text) { warning = text; }, 1000};
  // So little that the table is thinned between saves, and its lines go to a scratch file.
  Budget tight;
  tight.memory_bytes = 1U << 21U;

  const auto first = make_searcher(task, tight);
  Session session(task, *first, path, saving, roomy);
  std::optional<Player> winner;
  while (!winner) {
    winner = first->attempt(root, [looks = 0]() mutable { return ++looks > 6; });
    const auto before = segments();
    session.save();
    CHECK(std::ranges::includes(segments(), before));
  }
  REQUIRE(segments().size() > 3);

  SECTION("they prove the result, and together are hardly larger than one file") {
    std::uintmax_t total = 0;
    for (const auto& [name, size] : segments()) total += size;
    const auto second = make_searcher(task, roomy);
    Session again(task, *second, path, saving, roomy);
    CHECK(again.resumed());
    CHECK(second->glance(root) == winner);
    CHECK(check_bytes(second->certify({&root, 1}).certificate, roomy).finding.solved()->winner ==
          winner);
    again.save();
    REQUIRE(segments().size() == 1);
    CHECK(total < 2 * segments().begin()->second);

    session.save();  // its twin has removed its segments
    const auto third = make_searcher(task, roomy);
    CHECK(Session(task, *third, path, saving, roomy).resumed());
    CHECK(third->glance(root) == winner);
    session.discard();
    CHECK(fs::is_empty(folder.path()));
  }
  SECTION("one that is missing or exchanged is named") {
    const fs::path lost = segments().begin()->first;
    const bool exchanged = GENERATE(false, true);
    fs::remove(lost);
    if (exchanged) fs::copy_file(segments().begin()->first, lost);
    const auto second = make_searcher(task, roomy);
    CHECK_FALSE(Session(task, *second, path, saving, roomy).resumed());
    CHECK_THAT(warning, Catch::Contains(lost.string() +
                                        (exchanged ? ": it is another" : ": it is missing")));
  }
}

// With the right label and checksum, so that only the kernel can tell.
std::string fault_of_forgery(const Method& method, const RecordWriter& forge) {
  const LoadedGame hex = load_game({"hex:3", {}});
  const Task task{*hex.ruleset, hex.position, false, method};
  const testing::Scratch folder;
  write_job(folder, task, Plan(1));
  run_part(folder, 1);
  const std::string path = folder.path("part-1.work");
  write_work_file(path, task, WorkFile(path, roomy).label, {}, forge, roomy);
  const Merged merged = run_merge(folder);
  CHECK_FALSE(merged.solution);
  REQUIRE(merged.bad == std::vector<std::size_t>{1});
  return merged.faults[0];
}

TEST_CASE("a forged part is named, and not believed") {
  const auto second_wins = [](CertificateWriter& writer) {
    const Game& game = writer.ruleset().game();
    StrategyGraph graph(game, Player::Second, {});
    graph.add(game.rules().start.words());
    writer.strategy(graph);
  };
  const auto joined_without_stones = [](CertificateWriter& writer) {
    ZoneProof proof{writer.ruleset().zone_goal(Player::Second).value(), {}, {}};
    proof.lines.push_back({ZoneLine::Rule::Path, 9, 10});
    write_zones(writer, proof);
  };
  CHECK_THAT(fault_of_forgery(general, second_wins), WINPROOF_CONTAINS("leaves the strategy"));
  CHECK_THAT(fault_of_forgery(zones, joined_without_stones),
             WINPROOF_CONTAINS("do not reach the goal"));
  CHECK_THAT(fault_of_forgery(zones, second_wins), WINPROOF_CONTAINS("not one of zones"));
}

TEST_CASE("a plan with an illegal move is rejected") {
  const LoadedGame hex = load_game({"hex:3", {}});
  const testing::Scratch folder;
  write_job(folder, {*hex.ruleset, hex.position, false, zones},
            {Part{{Player::First, Player::First, 0, {4, 4}}}});
  CHECK_FAILS(run_part(folder, 1), "illegal move");
}

}  // namespace
}  // namespace winproof::parts

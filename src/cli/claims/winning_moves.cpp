#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

#include "cli/validate.hpp"
#include "emit/files.hpp"
#include "report/fault_answer.hpp"
#include "report/junit.hpp"
#include "report/replay.hpp"
#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"

namespace winproof {
namespace {

// Holds the certificate until the claim is known to be true.
class ScratchCertificate {
 public:
  explicit ScratchCertificate(std::string target) : target_(std::move(target)) {
    const char* folder = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
    path_ = std::string(folder != nullptr ? folder : "/tmp") + "/winproof-XXXXXX";
    const int descriptor = mkstemp(path_.data());
    if (descriptor < 0) throw BadInput(printable(path_) + ": cannot be written: " + last_error());
    close(descriptor);
  }
  ScratchCertificate(const ScratchCertificate&) = delete;
  ScratchCertificate& operator=(const ScratchCertificate&) = delete;
  ~ScratchCertificate() { unlink(path_.c_str()); }

  const std::string& path() const { return path_; }

  void publish(Answer& answer) const {
    std::ifstream in(path_, std::ios::binary);
    write_file(target_, std::string(std::istreambuf_iterator<char>(in), {}));
    const std::string shown = printable(path_);
    const std::size_t at = answer.text.find(shown);
    if (at != std::string::npos) answer.text.replace(at, shown.size(), printable(target_));
  }

 private:
  std::string target_;
  std::string path_;
};

// Whatever `solve` would say, by the best method that it has for the game.
Answer solved(const GameRequest& request, Ruleset::Options options, const Budget& budget) {
  options.insert(request.options.begin(), request.options.end());
  return find_command("solve").run({{request.name}, options}, budget);
}

// Huge heaps have too many moves to number, so there a move is just the heaps after it.
bool has_unnumbered_moves(const Ruleset& ruleset) {
  return as_heap_game(ruleset) != nullptr && !ruleset.game().rules().move_count;
}

// Where heaps split, their order plays no part.
std::set<std::string> claimed_heaps(const HeapRuleset& game, std::string_view list,
                                    const std::vector<std::string>& winning) {
  std::set<std::string> names;
  for (std::string_view word; !(word = take_word(list, true)).empty();) {
    const Heaps heaps = parse_heaps(word);
    std::string name = heaps_text(heaps);
    const auto same = [&](const std::string& move) {
      return std::ranges::is_permutation(parse_heaps(move), heaps);
    };
    const auto match = std::ranges::find_if(winning, same);
    if (game.heap_rules().splits() && match != winning.end() &&
        std::ranges::count(winning, name) == 0)
      name = *match;
    names.insert(name);
  }
  return names;
}

// By the names that the game itself gives them.
std::set<std::string> claimed_moves(const LoadedGame& game, std::string_view list) {
  const Ruleset& ruleset = *game.ruleset;
  std::set<std::string> names;
  for (std::string_view word; !(word = take_word(list, true)).empty();) {
    std::vector<std::string> parts{std::string(word)};
    const bool splits =
        ruleset.find_move(game.position, word.substr(0, word.find(','))).has_value();
    if (splits && !ruleset.find_move(game.position, word)) parts = split_words(word, ",");
    for (const std::string& part : parts) {
      try {
        names.insert(ruleset.move_name(game.position, ruleset.parse_move(game.position, part)));
      } catch (const BadInput& error) {
        throw BadInput(std::string("--winning-moves: ") + error.what());
      }
    }
  }
  return names;
}

Answer wrong_moves_answer(const GameRequest& request, const LoadedGame& game,
                          const std::vector<std::string>& extra,
                          const std::vector<std::string>& missing, const Budget& budget) {
  const Ruleset& ruleset = *game.ruleset;
  std::vector<std::string> faults;
  if (!extra.empty())
    faults.push_back(fmt::format("listed, but not winning: {}", fmt::join(extra, " ")));
  if (!missing.empty())
    faults.push_back(fmt::format("winning, but not listed: {}", fmt::join(missing, " ")));
  Answer answer = refuted_answer(ruleset, fmt::format("{}", fmt::join(faults, "; ")));
  const std::string move = extra.empty() ? missing[0] : extra[0];
  GameRequest after = request_after(request, ruleset, game.position, {move});
  if (has_unnumbered_moves(ruleset)) {
    after = request;
    after.options["heaps"] = move;
    after.options["to-move"] =
        ruleset.game().mover(game.position) == Player::First ? "second" : "first";
  }
  const LoadedGame there = load_game(after);
  const Position& position = there.position;
  Json replay = replay_json(after, "solve");
  replay["move"] = move;
  replay["not_winning"] = extra;
  replay["not_listed"] = missing;
  std::string story = move + (extra.empty() ? " wins" : " does not win");
  if (!extra.empty() &&
      there.ruleset->game().mover(position) != ruleset.game().mover(game.position)) {
    if (const Json keys = solved(after, {}, budget).keys; keys.contains("move")) {
      replay["reply"] = keys["move"];
      story += ", because of the reply " + keys["move"].get<std::string>();
    }
  }
  answer.say("For one", story);
  show_counterexample(answer, *there.ruleset, position, replay);
  return answer;
}

Answer judge_winning_moves(const GameRequest& request, const Arguments& arguments,
                           const Budget& budget) {
  const LoadedGame game = load_game(request);
  const std::string& list = arguments.options.at("winning-moves");
  const bool unnumbered = has_unnumbered_moves(*game.ruleset);
  std::set<std::string> claimed = unnumbered ? std::set<std::string>() : claimed_moves(game, list);
  if (const auto path = arguments.get("junit")) require_writable(*path);
  Ruleset::Options options{{"all-moves", ""}};
  if (const auto outcome = arguments.get("expect")) options["expect"] = *outcome;
  std::optional<ScratchCertificate> scratch;
  if (const auto path = arguments.get("cert")) options["cert"] = scratch.emplace(*path).path();
  Answer truth = solved(request, options, budget);
  if (!truth.certified || !truth.keys.contains("winning_moves")) return truth;
  const auto winning = truth.keys["winning_moves"].get<std::vector<std::string>>();
  if (unnumbered) claimed = claimed_heaps(*as_heap_game(*game.ruleset), list, winning);

  JunitReport report("winning moves of " + game.ruleset->title());
  std::vector<std::string> extra;
  std::vector<std::string> missing;
  for (const std::string& move : winning) {
    if (!claimed.contains(move)) missing.push_back(move);
    report.add(move, claimed.contains(move) ? "" : "this move wins, but is not listed");
  }
  for (const std::string& move : claimed) {
    if (std::ranges::count(winning, move) > 0) continue;
    extra.push_back(move);
    report.add(move, "this move is listed, but does not win");
  }
  if (winning.empty() && claimed.empty()) report.add("no move wins", "");
  if (const auto path = arguments.get("junit")) write_file(*path, report.xml());
  if (extra.empty() && missing.empty()) {
    if (scratch) scratch->publish(truth);
    return truth;
  }
  Answer answer = wrong_moves_answer(request, game, extra, missing, budget);
  for (const char* key : {"outcome", "winning_moves"}) answer.keys[key] = truth.keys[key];
  return answer;
}

const Register<ClaimKind> winning_moves_claim{
    {{"winning-moves", "MOVES", "Claim: exactly these moves win"},
     {junit_option()},
     judge_winning_moves}};

}  // namespace
}  // namespace winproof

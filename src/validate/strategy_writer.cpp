#include "validate/strategy_writer.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "emit/zone_writer.hpp"
#include "play/unfold.hpp"
#include "search/connection/solver.hpp"
#include "validate/explicit_strategy.hpp"
#include "validate/strategy_file.hpp"

namespace winproof {
namespace {

constexpr Limit strategy_file_bytes{"bytes in a .strategy file", 60U << 20U};
constexpr Limit strategy_play_moves{"moves in a play of a .strategy file", 4000};
constexpr Limit strategy_zone_lines{"lines in a zone strategy that is written as plays", 20'000};

// Past this many plays, the file uses `*` or `=`.
constexpr double most_plain_plays = 200'000;

std::string strategy_preamble(const Ruleset& ruleset, const Position& position) {
  return fmt::format("{}{}\n# Game {}; from {}.\n", strategy_header, strategy_version,
                     ruleset.title(), ruleset.position_text(position));
}

std::string player_heading(Player player, bool wins) {
  return fmt::format("# {}: {}\n", wins ? "wins" : "draws",
                     player == Player::First ? "first" : "second");
}

// The play so far, and the file that finished plays go to.
class PlayPrinter {
 public:
  PlayPrinter(std::string& file, const Budget& budget) : file_(file), budget_(budget) {}

  template <typename Rest>
  void after(const std::string& move, Rest rest) {
    const std::size_t size = play_.size();
    play_ += (size == 0 ? "" : " ") + move;
    strategy_play_moves.check(++depth_);
    rest();
    --depth_;
    play_.resize(size);
  }

  void end(std::string_view mark = "") {
    budget_.poll();
    if (!play_.empty()) file_.append(play_).append(mark).append("\n");
    strategy_file_bytes.check(file_.size());
  }

 private:
  std::string& file_;
  const Budget& budget_;
  std::string play_;
  std::size_t depth_ = 0;
};

// Knuth's estimate of the number of plays: the mean, over random ones, of the product of the
// choices along them.
double estimated_plays(Evaluator& evaluator, const CertifiedLine& root) {
  constexpr int probes = 200;
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the file is reproducible
  double sum = 0;
  for (int probe = 0; probe < probes && sum <= probes * most_plain_plays; ++probe) {
    double plays = 1;
    std::size_t depth = 0;
    for (CertifiedLine line = root; !evaluator.is_decided(line.id());
         strategy_play_moves.check(++depth)) {
      const std::vector<Move> choices =
          line.players_turn() ? std::vector{line.move()} : evaluator.legal(line.id());
      plays *= static_cast<double>(choices.size());
      line = line.after(choices[random() % choices.size()]);
    }
    sum += plays;
  }
  return sum / probes;
}

// With `seen`, a play stops at a vertex that an earlier one went through.
void print_plays(const PlayGraph& plays, PlayGraph::Vertex vertex, Notation& notation,
                 PlayPrinter& out, std::vector<bool>* seen) {
  if (plays.edges(vertex).empty()) return out.end();
  if (seen != nullptr) {
    if ((*seen)[vertex]) return out.end(" =");
    (*seen)[vertex] = true;
  }
  for (const PlayGraph::Edge& edge : plays.edges(vertex)) {
    out.after(notation.name(plays.position(vertex), edge.move),
              [&] { print_plays(plays, edge.to, notation, out, seen); });
  }
}

class ZonePlays {
 public:
  ZonePlays(const Ruleset& ruleset, const ZoneProof& proof, PlayPrinter& out)
      : evaluator_(ruleset), proof_(proof), links_(links_of(ruleset.game(), proof)), out_(out) {}

  void print(const ZoneRoot& root) {
    const PositionId node = evaluator_.id_of(root.position);
    root.key ? print_answer(node, {root.line, *root.key}) : print_replies(node, root.line);
  }

 private:
  // If the player has the key already, any move will do.
  void print_answer(PositionId node, ZoneLine::Premise premise) {
    if (evaluator_.is_decided(node)) return out_.end();
    const std::vector<Move>& legal = evaluator_.legal(node);
    const Move move = std::ranges::binary_search(legal, premise.key) ? premise.key : legal[0];
    out_.after(name(node, move), [&] { print_replies(evaluator_.play(node, move), premise.line); });
  }

  void print_replies(PositionId node, std::uint32_t line) {
    const std::vector<ZoneLine::Premise> premises = proof_.lines[line].premises;
    if (evaluator_.is_decided(node) || premises.empty()) return out_.end();
    if (!seen_.insert(node).second) return out_.end(" =");
    const std::vector<Move>& legal = evaluator_.legal(node);
    std::vector<std::vector<Move>> answered(premises.size());
    for (std::size_t i = 0; i < premises.size(); ++i) {
      const Link link = links_.at(premises[i].line);
      for (const Move reply : legal) {
        const bool misses = reply != premises[i].key && !link.carrier[reply] && !link.owned[reply];
        if (misses) answered[i].push_back(reply);
      }
    }
    const auto size = [](const std::vector<Move>& replies) { return replies.size(); };
    const auto widest =
        static_cast<std::size_t>(std::ranges::max_element(answered, {}, size) - answered.begin());
    for (const Move reply : legal) {
      const auto answers = [&](const auto& list) {
        return std::ranges::binary_search(list, reply);
      };
      if (answers(answered[widest])) continue;
      const auto i =
          static_cast<std::size_t>(std::ranges::find_if(answered, answers) - answered.begin());
      out_.after(name(node, reply),
                 [&] { print_answer(evaluator_.play(node, reply), premises.at(i)); });
    }
    if (answered[widest].empty()) return;
    out_.after(
        "*", [&] { print_answer(take_all(evaluator_, node, answered[widest]), premises[widest]); });
  }

  std::string name(PositionId node, Move move) const {
    return evaluator_.ruleset().move_name(evaluator_.position(node), move);
  }

  Evaluator evaluator_;
  const ZoneProof& proof_;
  ZoneLinks links_;
  PlayPrinter& out_;
  std::set<PositionId> seen_;
};

// A certificate's zones may use rules that plays cannot show, so a basic strategy is searched for.
std::string abridged_connection_text(const Checked& checked, const Position& position,
                                     const Budget& budget) {
  for (const Evidence& evidence : checked.evidence) {
    const auto* zones = std::get_if<ZoneProof>(&evidence);
    if (zones != nullptr) strategy_zone_lines.check(zones->lines.size());
  }
  return zone_strategy_text(*checked.ruleset, basic_strategy(*checked.ruleset, position, budget),
                            budget) +
         "# The certificate's own plays are too many to list. These win the same position.\n";
}

}  // namespace

std::string zone_strategy_text(const Ruleset& ruleset, const ZoneProof& proof,
                               const Budget& budget) {
  std::string file = strategy_preamble(ruleset, proof.roots.at(0).position) +
                     "# `*` is any other reply. After `=`, play goes on as on another line.\n" +
                     player_heading(proof.goal.player, true);
  PlayPrinter out(file, budget);
  ZonePlays(ruleset, proof, out).print(proof.roots[0]);
  return file;
}

std::string strategy_text(const Checked& checked, const Budget& budget) {
  const Solved* solved = checked.finding.solved();
  if (solved == nullptr) throw BadInput("this certificate is not about one position");
  const Position& position = solved->position;
  const CertifiedPlay play(checked, budget);
  std::string file = strategy_preamble(*checked.ruleset, position);
  for (const Player player : both_players) {
    if (solved->winner == opponent(player)) continue;
    const std::optional<CertifiedLine> root = play.start(player, position);
    if (!root) throw BadInput("this certificate proves its result without an explicit strategy");
    const bool plain = estimated_plays(play.evaluator(), *root) <= most_plain_plays;
    if (!plain && is_connection_game(*checked.ruleset)) {
      return abridged_connection_text(checked, position, budget);
    }
    file += player_heading(player, solved->winner.has_value());
    PlayPrinter out(file, budget);
    using Merge = UnfoldOptions::Merge;
    const StrategyStart start{std::nullopt, false, *root};
    // Each move takes two bytes at least.
    const Unfolding whole = unfold(play, {&start, 1},
                                   {.most_moves = strategy_file_bytes.most / 2,
                                    .merge = plain ? Merge::SameFuture : Merge::SamePosition});
    if (whole.cut) strategy_file_bytes.check(strategy_file_bytes.most + 1);
    std::vector<bool> seen(whole.plays.size());
    print_plays(whole.plays, 0, play.notation(), out, plain ? nullptr : &seen);
  }
  return file;
}

}  // namespace winproof

#include "validate/strategy_writer.hpp"

#include <fmt/core.h>

#include <random>
#include <set>

#include "play/certified_play.hpp"
#include "search/connection/solver.hpp"
#include "validate/play_tree.hpp"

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

class CertifiedPlays {
 public:
  explicit CertifiedPlays(const CertifiedPlay& play) : play_(play) {}

  // Knuth's estimate: the mean, over random plays, of the product of the choices along them.
  double estimate(const CertifiedLine& root) const {
    constexpr int probes = 200;
    std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the file is reproducible
    double sum = 0;
    for (int probe = 0; probe < probes && sum <= probes * most_plain_plays; ++probe) {
      double plays = 1;
      std::size_t depth = 0;
      for (CertifiedLine line = root; !has_ended(line); strategy_play_moves.check(++depth)) {
        const std::vector<Move> choices = moves(line);
        plays *= static_cast<double>(choices.size());
        line = line.after(choices[random() % choices.size()]);
      }
      sum += plays;
    }
    return sum / probes;
  }

  // With `seen`, a play stops at a position that an earlier one went through.
  void print(const CertifiedLine& line, PlayPrinter& out, std::set<Position>* seen) const {
    if (has_ended(line)) return out.end();
    if (seen != nullptr && !seen->insert(line.position()).second) return out.end(" =");
    for (const Move move : moves(line)) {
      out.after(play_.checked().ruleset->move_name(line.position(), move),
                [&] { print(line.after(move), out, seen); });
    }
  }

 private:
  bool has_ended(const CertifiedLine& line) const {
    return line.status().over ||
           (is_connection_game(*play_.checked().ruleset) && play_.winner(line.position()));
  }

  std::vector<Move> moves(const CertifiedLine& line) const {
    return line.players_turn() ? std::vector{line.move()} : play_.legal_moves(line.position());
  }

  const CertifiedPlay& play_;
};

class ZonePlays {
 public:
  ZonePlays(const Ruleset& ruleset, const ZoneProof& proof, PlayPrinter& out)
      : arena_(ruleset), proof_(proof), links_(links_of(ruleset.game(), proof)), out_(out) {}

  void print(const ZoneRoot& root) {
    const Arena::Node node = arena_.node(root.position);
    root.key ? print_answer(node, {root.line, *root.key}) : print_replies(node, root.line);
  }

 private:
  // If the player has the key already, any move will do.
  void print_answer(Arena::Node node, ZoneLine::Premise premise) {
    if (arena_.is_decided(node)) return out_.end();
    const std::vector<Move>& legal = arena_.legal(node);
    const Move move = std::ranges::binary_search(legal, premise.key) ? premise.key : legal[0];
    out_.after(name(node, move), [&] { print_replies(arena_.play(node, move), premise.line); });
  }

  void print_replies(Arena::Node node, std::uint32_t line) {
    const std::vector<ZoneLine::Premise> premises = proof_.lines[line].premises;
    if (arena_.is_decided(node) || premises.empty()) return out_.end();
    if (!seen_.insert(node).second) return out_.end(" =");
    const std::vector<Move>& legal = arena_.legal(node);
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
                 [&] { print_answer(arena_.play(node, reply), premises.at(i)); });
    }
    if (answered[widest].empty()) return;
    out_.after("*",
               [&] { print_answer(arena_.take_all(node, answered[widest]), premises[widest]); });
  }

  std::string name(Arena::Node node, Move move) const {
    return arena_.ruleset().move_name(arena_.position(node), move);
  }

  Arena arena_;
  const ZoneProof& proof_;
  ZoneLinks links_;
  PlayPrinter& out_;
  std::set<Arena::Node> seen_;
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
  if (!checked.finding.position) throw BadInput("this certificate is not about one position");
  const Position& position = *checked.finding.position;
  const CertifiedPlay play(checked);
  const CertifiedPlays plays(play);
  const bool drawn = checked.finding.outcome == Outcome::Draw;
  std::string file = strategy_preamble(*checked.ruleset, position);
  for (const Player player : both_players) {
    const bool moves_first = player == checked.ruleset->game().mover(position);
    if (!drawn && moves_first != (checked.finding.outcome == Outcome::Win)) continue;
    const std::optional<CertifiedLine> root = play.start(player, position);
    if (!root) throw BadInput("this certificate proves its result without an explicit strategy");
    const bool plain = plays.estimate(*root) <= most_plain_plays;
    if (!plain && is_connection_game(*checked.ruleset)) {
      return abridged_connection_text(checked, position, budget);
    }
    file += player_heading(player, !drawn);
    PlayPrinter out(file, budget);
    std::set<Position> seen;
    plays.print(*root, out, plain ? nullptr : &seen);
  }
  return file;
}

}  // namespace winproof
